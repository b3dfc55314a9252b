// PASS: test-vector-unrolling-patterns
// invalid-ir: A reduction inside `vector.mask`.
// Pass: test-vector-unrolling-patterns. Pattern: UnrollReductionPattern.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body(%arg0: memref<1xindex>) {
      %c0 = arith.constant 0 : index
      %cst = arith.constant dense<false> : vector<4xi1>
      %cst_0 = arith.constant dense<-1> : vector<4xindex>
      %c-1 = arith.constant -1 : index
      %0 = vector.mask %cst { vector.reduction <maxui>, %cst_0, %c-1 : vector<4xindex> into index } : vector<4xi1> -> index
      memref.store %0, %arg0[%c0] : memref<1xindex>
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
