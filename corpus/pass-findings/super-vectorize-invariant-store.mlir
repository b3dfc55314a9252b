// PASS: affine-super-vectorize{virtual-vector-size=4}
// invalid-ir: A store that does not depend on the loop.
// Pass: affine-super-vectorize.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body() {
      %c0 = arith.constant 0 : index
      %cst = arith.constant 3.000000e+00 : f16
      %alloc = memref.alloc() : memref<5x5xf16>
      affine.for %arg0 = affine_map<(d0)[s0] -> (0)>(%c0)[%c0] to affine_map<(d0)[s0] -> (s0 + 1)>(%c0)[%c0] step 3 {
        affine.store %cst, %alloc[-%c0 + 2, -%c0 + 2] : memref<5x5xf16>
      }
      return
    }
    gpu.func @kernel() kernel {
      func.call @kernel_body() : () -> ()
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4}),gpu.module(func.func(affine-super-vectorize{virtual-vector-size=4})))'
