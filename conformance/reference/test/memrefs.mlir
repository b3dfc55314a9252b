// Views, atomics, and the formats of the runner's libraries.
memref.global @cube : memref<2x3x4xi32> = dense<[[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]], [[12, 13, 14, 15], [16, 17, 18, 19], [20, 21, 22, -23]]]>
memref.global @bytes : memref<8xi8> = dense<[65, 66, 67, 68, 69, 70, 71, 72]>
memref.global @halves : memref<2x1xf16> = dense<[[0.1], [0x7C00]]>
memref.global @reals : memref<4xf64> = dense<[1.0e20, -0.0, 123456.789, 0xFFF8000000000000]>
memref.global @shape : memref<2xindex> = dense<[8, 3]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %seven = arith.constant 7 : i32
  %cube = memref.get_global @cube : memref<2x3x4xi32>
  %cube_u = memref.cast %cube : memref<2x3x4xi32> to memref<*xi32>
  call @printMemrefI32(%cube_u) : (memref<*xi32>) -> ()
  %part = memref.subview %cube[0, %c1, 1] [2, 1, 2] [1, 1, 2] : memref<2x3x4xi32> to memref<2x2xi32, strided<[12, 2], offset: ?>>
  %part_u = memref.cast %part : memref<2x2xi32, strided<[12, 2], offset: ?>> to memref<*xi32>
  call @printMemrefI32(%part_u) : (memref<*xi32>) -> ()
  %turned = memref.transpose %cube (i, j, k) -> (k, i, j) : memref<2x3x4xi32> to memref<4x2x3xi32, strided<[1, 12, 4]>>
  %turned_u = memref.cast %turned : memref<4x2x3xi32, strided<[1, 12, 4]>> to memref<*xi32>
  call @printMemrefI32(%turned_u) : (memref<*xi32>) -> ()
  %flat = memref.collapse_shape %cube [[0, 1], [2]] : memref<2x3x4xi32> into memref<6x4xi32>
  %split = memref.expand_shape %flat [[0], [1, 2]] output_shape [6, 2, 2] : memref<6x4xi32> into memref<6x2x2xi32>
  %split_u = memref.cast %split : memref<6x2x2xi32> to memref<*xi32>
  call @printMemrefI32(%split_u) : (memref<*xi32>) -> ()
  %single = memref.reinterpret_cast %cube to offset: [5], sizes: [], strides: [] : memref<2x3x4xi32> to memref<i32, strided<[], offset: 5>>
  %single_u = memref.cast %single : memref<i32, strided<[], offset: 5>> to memref<*xi32>
  call @printMemrefI32(%single_u) : (memref<*xi32>) -> ()
  %shape = memref.get_global @shape : memref<2xindex>
  %reshaped = memref.reshape %cube(%shape) : (memref<2x3x4xi32>, memref<2xindex>) -> memref<?x?xi32>
  %reshaped_u = memref.cast %reshaped : memref<?x?xi32> to memref<*xi32>
  call @printMemrefI32(%reshaped_u) : (memref<*xi32>) -> ()
  %meta:6 = memref.extract_strided_metadata %part : memref<2x2xi32, strided<[12, 2], offset: ?>> -> memref<i32>, index, index, index, index, index
  vector.print %meta#1 : index
  %rank = memref.rank %turned_u : memref<*xi32>
  vector.print %rank : index
  %size = memref.dim %turned_u, %c2 : memref<*xi32>
  vector.print %size : index
  %copy = memref.alloc() : memref<2x2xi32>
  memref.copy %part, %copy : memref<2x2xi32, strided<[12, 2], offset: ?>> to memref<2x2xi32>
  %old = memref.atomic_rmw maxs %seven, %copy[%c0, %c0] : (i32, memref<2x2xi32>) -> i32
  vector.print %old : i32
  %line = memref.collapse_shape %copy [[0, 1]] : memref<2x2xi32> into memref<4xi32>
  %longer = memref.realloc %line : memref<4xi32> to memref<5xi32>
  memref.store %seven, %longer[%c4] : memref<5xi32>
  %longer_u = memref.cast %longer : memref<5xi32> to memref<*xi32>
  call @printMemrefI32(%longer_u) : (memref<*xi32>) -> ()
  %bytes = memref.get_global @bytes : memref<8xi8>
  %words = memref.view %bytes[%c4][] : memref<8xi8> to memref<1xi32>
  %word = memref.load %words[%c0] : memref<1xi32>
  vector.print %word : i32
  %changed = arith.addi %word, %seven : i32
  memref.store %changed, %words[%c0] : memref<1xi32>
  %bytes_u = memref.cast %bytes : memref<8xi8> to memref<*xi8>
  call @printMemrefI8(%bytes_u) : (memref<*xi8>) -> ()
  %halves = memref.get_global @halves : memref<2x1xf16>
  %halves_u = memref.cast %halves : memref<2x1xf16> to memref<*xf16>
  call @printMemrefF16(%halves_u) : (memref<*xf16>) -> ()
  %reals = memref.get_global @reals : memref<4xf64>
  %reals_u = memref.cast %reals : memref<4xf64> to memref<*xf64>
  call @printMemrefF64(%reals_u) : (memref<*xf64>) -> ()
  %shape_u = memref.cast %shape : memref<2xindex> to memref<*xindex>
  call @printMemrefInd(%shape_u) : (memref<*xindex>) -> ()
  %dynamic = memref.cast %reals : memref<4xf64> to memref<?xf64>
  call @printMemref1dF64(%dynamic) : (memref<?xf64>) -> ()
  %all = vector.load %reals[%c0] : memref<4xf64>, vector<4xf64>
  vector.print %all : vector<4xf64>
  %lone = arith.constant dense<-3> : vector<i8>
  vector.print %lone : vector<i8> punctuation <comma>
  vector.print str "end"
  return
}
func.func private @printMemrefI32(memref<*xi32>) attributes {llvm.emit_c_interface}
func.func private @printMemrefI8(memref<*xi8>) attributes {llvm.emit_c_interface}
func.func private @printMemrefF16(memref<*xf16>) attributes {llvm.emit_c_interface}
func.func private @printMemrefF64(memref<*xf64>) attributes {llvm.emit_c_interface}
func.func private @printMemrefInd(memref<*xindex>) attributes {llvm.emit_c_interface}
func.func private @printMemref1dF64(memref<?xf64>) attributes {llvm.emit_c_interface}
