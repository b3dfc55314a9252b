// The host reads and writes a host_shared allocation between launches.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %shared = gpu.alloc host_shared () : memref<4xi32>
  %start = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
  vector.store %start, %shared[%c0] : memref<4xi32>, vector<4xi32>
  scf.for %round = %c0 to %c2 step %c1 {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
      %x = memref.load %shared[%tx] : memref<4xi32>
      %square = arith.muli %x, %x : i32
      memref.store %square, %shared[%tx] : memref<4xi32>
      gpu.terminator
    }
    // CHECK: ( 1, 4, 9, 16 )
    // CHECK-NEXT: ( 25, 16, 81, 256 )
    %shown1 = vector.load %shared[%c0] : memref<4xi32>, vector<4xi32>
    vector.print %shown1 : vector<4xi32>
    %five = arith.constant 5 : i32
    memref.store %five, %shared[%c0] : memref<4xi32>
  }
  gpu.dealloc %shared : memref<4xi32>
  return
}
