// PASS: arith-emulate-unsupported-floats{source-types=f16}
// invalid-ir: An op inside `vector.mask`.
// Pass: arith-emulate-unsupported-floats. Pattern: EmulateFloatPattern.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xf16>) kernel {
      %c0 = arith.constant 0 : index
      %cst = arith.constant dense<-6.000000e+00> : vector<2x1x1xf16>
      %cst_0 = arith.constant -2.000000e+00 : f16
      %cst_1 = arith.constant dense<true> : vector<2x1x1xi1>
      %0 = vector.mask %cst_1 { vector.multi_reduction <add>, %cst, %cst_0 [0, 1, 2] : vector<2x1x1xf16> to f16 } : vector<2x1x1xi1> -> f16
      memref.store %0, %arg0[%c0] : memref<1xf16>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xf16> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1xf16>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xf16>)
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %1 = memref.load %0[%arg0] : memref<1xf16>
      vector.print %1 : f16
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-emulate-unsupported-floats{source-types=f16})'
