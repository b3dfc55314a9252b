// Parameters past the 128 bytes of push constants travel in a buffer, and change each launch.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %out = gpu.alloc (%c3) : memref<?xi32>
  %steps = vector.step : vector<40xindex>
  scf.for %round = %c0 to %c3 step %c1 {
    %rounds = vector.broadcast %round : index to vector<40xindex>
    %shifted = arith.addi %steps, %rounds : vector<40xindex>
    %values = arith.index_cast %shifted : vector<40xindex> to vector<40xi32>
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      %sum = vector.reduction <add>, %values : vector<40xi32> into i32
      memref.store %sum, %out[%round] : memref<?xi32>
      gpu.terminator
    }
  }
  %host = memref.alloc(%c3) : memref<?xi32>
  gpu.memcpy %host, %out : memref<?xi32>, memref<?xi32>
  // CHECK: ( 780, 820, 860 )
  %shown1 = vector.load %host[%c0] : memref<?xi32>, vector<3xi32>
  vector.print %shown1 : vector<3xi32>
  return
}
