// PASS: affine-parallelize{parallel-reductions=true}
// invalid-ir: A reduction whose kind does not fit its type.
// Pass: affine-parallelize.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body(%arg0: memref<1x27xi16>) {
      %c-9279_i16 = arith.constant -9279 : i16
      %c7_i16 = arith.constant 7 : i16
      %c0 = arith.constant 0 : index
      %0 = affine.for %arg1 = 1 to 3 step 2 iter_args(%arg2 = %c-9279_i16) -> (i16) {
        %1 = arith.minui %arg2, %c7_i16 : i16
        affine.yield %1 : i16
      }
      affine.store %0, %arg0[symbol(%c0), 0] : memref<1x27xi16>
      return
    }
    gpu.func @kernel(%arg0: memref<1x27xi16>) kernel {
      func.call @kernel_body(%arg0) : (memref<1x27xi16>) -> ()
      gpu.return
    }
  }
  memref.global "private" @output : memref<1x27xi16> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c27 = arith.constant 27 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1x27xi16>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1x27xi16>)
    scf.for %arg0 = %c0 to %c1 step %c1 {
      scf.for %arg1 = %c0 to %c27 step %c1 {
        %1 = memref.load %0[%arg0, %arg1] : memref<1x27xi16>
        vector.print %1 : i16
      }
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-parallelize{parallel-reductions=true}),gpu.module(func.func(affine-parallelize{parallel-reductions=true})))'
