// PASS: test-vector-unrolling-patterns
module {
  func.func @kernel(%arg0: memref<8x8xi64>) {
    %c25_i64 = arith.constant 25 : i64
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %cst = arith.constant dense<[8, 6, 17179869183, -173910962678815556]> : vector<4xi64>
    %0 = vector.create_mask %c4 : vector<4xi1>
    %1 = vector.mask %0 { vector.reduction <or>, %cst, %c25_i64 : vector<4xi64> into i64 } : vector<4xi1> -> i64
    %2 = vector.from_elements %1, %1, %1, %1 : vector<4xi64>
    vector.store %2, %arg0[%c0, %c0] : memref<8x8xi64>, vector<4xi64>
    return
  }
  func.func @main() {
    %0 = memref.get_global @out_i64 : memref<8x8xi64>
    call @kernel(%0) : (memref<8x8xi64>) -> ()
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c8 = arith.constant 8 : index
    scf.for %arg0 = %c0 to %c8 step %c1 {
      %c8_0 = arith.constant 8 : index
      scf.for %arg1 = %c0 to %c8_0 step %c1 {
        %1 = memref.load %0[%arg0, %arg1] : memref<8x8xi64>
        vector.print %1 : i64
      }
    }
    return
  }
  memref.global "private" @out_i64 : memref<8x8xi64> = dense<0>
}
