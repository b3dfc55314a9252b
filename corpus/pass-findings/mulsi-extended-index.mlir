// PASS: canonicalize
// invalid-ir: `mulsi_extended` of an `index` and 1.
// Pass: canonicalize. Pattern: MulSIExtendedRHSOne.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xindex>, %arg1: memref<1xindex>) kernel {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %0 = memref.load %arg0[%c0] : memref<1xindex>
      %low, %high = arith.mulsi_extended %0, %c1 : index
      memref.store %high, %arg1[%c0] : memref<1xindex>
      gpu.return
    }
  }
  memref.global "private" @input1 : memref<1xindex> = dense<0>
  memref.global "private" @output : memref<1xindex> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @input1 : memref<1xindex>
    %1 = memref.get_global @output : memref<1xindex>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xindex>, %1 : memref<1xindex>)
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %2 = memref.load %1[%arg0] : memref<1xindex>
      vector.print %2 : index
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
