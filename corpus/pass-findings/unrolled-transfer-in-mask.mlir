// PASS: test-vector-transfer-unrolling-patterns
// invalid-ir: A transfer inside `vector.mask`.
// Pass: test-vector-transfer-unrolling-patterns. Pattern: UnrollTransferReadPattern.
module attributes {gpu.container_module} {
  memref.global "private" @output : memref<1xindex> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1xindex>
    gpu.launch blocks(%arg0, %arg1, %arg2) in (%arg6 = %c1, %arg7 = %c1, %arg8 = %c1) threads(%arg3, %arg4, %arg5) in (%arg9 = %c1, %arg10 = %c1, %arg11 = %c1) {
      %c0_0 = arith.constant 0 : index
      %cst = arith.constant dense<[[true, false, false, true], [true, false, true, false]]> : vector<2x4xi1>
      %c-1664218770 = arith.constant -1664218770 : index
      %alloc = memref.alloc() : memref<2x4xindex>
      %1 = vector.mask %cst { vector.transfer_read %alloc[%c0_0, %c0_0], %c-1664218770 {in_bounds = [true, true]} : memref<2x4xindex>, vector<2x4xindex> } : vector<2x4xi1> -> vector<2x4xindex>
      %2 = vector.extract %1[0, 0] : index from vector<2x4xindex>
      memref.store %2, %0[%c0_0] : memref<1xindex>
      gpu.terminator
    }
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %1 = memref.load %0[%arg0] : memref<1xindex>
      vector.print %1 : index
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-vector-transfer-unrolling-patterns),gpu.module(func.func(test-vector-transfer-unrolling-patterns)))'
