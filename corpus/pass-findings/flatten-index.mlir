// PASS: flatten-memref
// compiler-crash: A memref of `index`.
// Pass: flatten-memref. Pattern: MemRefRewritePattern.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xindex>) kernel {
      %c0 = arith.constant 0 : index
      %c-881214572 = arith.constant -881214572 : index
      memref.store %c-881214572, %arg0[%c0] : memref<1xindex>
      gpu.return
    }
  }
  memref.global "private" @output2 : memref<1x2xindex> = dense<0>
  memref.global "private" @output : memref<1xindex> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %0 = memref.get_global @output2 : memref<1x2xindex>
    %1 = memref.get_global @output : memref<1xindex>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%1 : memref<1xindex>)
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %2 = memref.load %1[%arg0] : memref<1xindex>
      vector.print %2 : index
    }
    scf.for %arg0 = %c0 to %c1 step %c1 {
      scf.for %arg1 = %c0 to %c2 step %c1 {
        %2 = memref.load %0[%arg0, %arg1] : memref<1x2xindex>
        vector.print %2 : index
      }
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(flatten-memref)'
