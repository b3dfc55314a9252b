// PASS: test-vector-break-down-reduction-patterns
// compiler-crash: A reduction of a vector of rank 0.
// Pass: test-vector-break-down-reduction-patterns.
module attributes {gpu.container_module} {
  gpu.module @module2 {
    func.func private @kernel_2_body(%arg0: memref<1xf16>) {
      %c0 = arith.constant 0 : index
      %cst = arith.constant -2.500000e+00 : f16
      %cst_0 = arith.constant -4.250000e+00 : f16
      %0 = vector.broadcast %cst : f16 to vector<f16>
      %1 = vector.reduction <add>, %0, %cst_0 : vector<f16> into f16
      memref.store %1, %arg0[%c0] : memref<1xf16>
      return
    }
    gpu.func @kernel_2(%arg0: memref<1xf16>) kernel {
      func.call @kernel_2_body(%arg0) : (memref<1xf16>) -> ()
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xf16> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1xf16>
    gpu.launch_func  @module2::@kernel_2 blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xf16>)
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %1 = memref.load %0[%arg0] : memref<1xf16>
      vector.print %1 : f16
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-vector-break-down-reduction-patterns),gpu.module(func.func(test-vector-break-down-reduction-patterns)))'
