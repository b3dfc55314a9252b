// Two views of one byte buffer overlap, with different element types.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %bytes = memref.alloc() : memref<16xi8>
  %zeros = arith.constant dense<0> : vector<16xi8>
  vector.store %zeros, %bytes[%c0] : memref<16xi8>, vector<16xi8>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %words = memref.view %bytes[%c0][] : memref<16xi8> to memref<4xi32>
    %floats = memref.view %bytes[%c4][] : memref<16xi8> to memref<2xf32>
    %one = arith.constant 1.0 : f32
    memref.store %one, %floats[%c0] : memref<2xf32>
    %bits = memref.load %words[%c1] : memref<4xi32>
    %five = arith.constant 5 : i32
    %sum = arith.addi %bits, %five : i32
    memref.store %sum, %words[%c0] : memref<4xi32>
    gpu.terminator
  }
  // 1.0 is 0x3F800000.
  // CHECK: ( 5, 0, -128, 63, 0, 0, -128, 63, 0, 0, 0, 0, 0, 0, 0, 0 )
  %shown1 = vector.load %bytes[%c0] : memref<16xi8>, vector<16xi8>
  vector.print %shown1 : vector<16xi8>

  // Views made on the host reach the kernel as separate arguments.
  %pool = memref.alloc() : memref<512xi8>
  %c256 = arith.constant 256 : index
  %c65 = arith.constant 65 : index
  %all = memref.view %pool[%c0][] : memref<512xi8> to memref<128xi32>
  %tail = memref.view %pool[%c256][] : memref<512xi8> to memref<2xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %nine = arith.constant 9 : i32
    memref.store %nine, %all[%c65] : memref<128xi32>
    %x = memref.load %tail[%c1] : memref<2xi32>
    %square = arith.muli %x, %x : i32
    memref.store %square, %tail[%c0] : memref<2xi32>
    gpu.terminator
  }
  // CHECK-NEXT: ( 81, 9 )
  %shown2 = vector.load %tail[%c0] : memref<2xi32>, vector<2xi32>
  vector.print %shown2 : vector<2xi32>
  return
}
