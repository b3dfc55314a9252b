// After -gpu-decompose-memrefs a kernel gets base buffers of rank 0, and reaches the rest of each
// allocation through memref.reinterpret_cast.
memref.global "private" @input : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %input = memref.get_global @input : memref<2x3xi32>
  %output = gpu.alloc (%c6) : memref<?xi32>
  %from, %fromOffset, %fromSizes:2, %fromStrides:2 = memref.extract_strided_metadata %input
      : memref<2x3xi32> -> memref<i32>, index, index, index, index, index
  // Only the first element is in this view.
  %to = memref.subview %output[0] [1] [1] : memref<?xi32> to memref<1xi32, strided<[1]>>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c6, %sy = %c1, %sz = %c1) {
    %source = memref.reinterpret_cast %from to offset: [%tx], sizes: [], strides: []
        : memref<i32> to memref<i32, strided<[], offset: ?>>
    %whole = memref.reinterpret_cast %to to offset: [0], sizes: [6], strides: [1]
        : memref<1xi32, strided<[1]>> to memref<6xi32>
    %x = memref.load %source[] : memref<i32, strided<[], offset: ?>>
    %square = arith.muli %x, %x : i32
    memref.store %square, %whole[%tx] : memref<6xi32>
    gpu.terminator
  }
  %result = memref.alloc(%c6) : memref<?xi32>
  gpu.memcpy %result, %output : memref<?xi32>, memref<?xi32>
  // CHECK: ( 1, 4, 9, 16, 25, 36 )
  %shown = vector.load %result[%c0] : memref<?xi32>, vector<6xi32>
  vector.print %shown : vector<6xi32>
  return
}
