// PASS: test-vector-unrolling-patterns
// invalid-ir: A reduction over a middle dimension.
// Pass: test-vector-unrolling-patterns. Pattern: UnrollMultiReductionPattern.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body(%arg0: memref<1xindex>) {
      %c0 = arith.constant 0 : index
      %cst = arith.constant dense<524288> : vector<2x2x2xindex>
      %cst_0 = arith.constant dense<[[3, 4], [5, 6]]> : vector<2x2xindex>
      %0 = vector.multi_reduction <add>, %cst, %cst_0 [1] : vector<2x2x2xindex> to vector<2x2xindex>
      %1 = vector.extract %0[0, 0] : index from vector<2x2xindex>
      memref.store %1, %arg0[%c0] : memref<1xindex>
      return
    }
    gpu.func @kernel(%arg0: memref<1xindex>) kernel {
      func.call @kernel_body(%arg0) : (memref<1xindex>) -> ()
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xindex> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1xindex>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xindex>)
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %1 = memref.load %0[%arg0] : memref<1xindex>
      vector.print %1 : index
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-vector-unrolling-patterns),gpu.module(func.func(test-vector-unrolling-patterns)))'
