// Threads leave a loop at different times, each with the value that it loaded last.
memref.global "private" constant @sorted : memref<4xi32> = dense<[5, 15, 25, 35]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %sorted = memref.get_global @sorted : memref<4xi32>
  %out = memref.alloc() : memref<4xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %ten = arith.constant 10 : i32
    %id = arith.index_cast %tx : index to i32
    %bound = arith.muli %id, %ten : i32
    %found:2 = scf.while (%i = %c0) : (index) -> (index, i32) {
      %value = memref.load %sorted[%i] : memref<4xi32>
      %is_below = arith.cmpi slt, %value, %bound : i32
      scf.condition(%is_below) %i, %value : index, i32
    } do {
    ^bb0(%i: index, %value: i32):
      %next = arith.addi %i, %c1 : index
      scf.yield %next : index
    }
    memref.store %found#1, %out[%tx] : memref<4xi32>
    gpu.terminator
  }
  // CHECK: ( 5, 15, 25, 35 )
  %shown1 = vector.load %out[%c0] : memref<4xi32>, vector<4xi32>
  vector.print %shown1 : vector<4xi32>
  return
}
