// PASS: affine-loop-coalescing
// invalid-ir: A new value is used as a dimension or a symbol.
// Pass: affine-loop-coalescing.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body() {
      %cst = arith.constant 0.000000e+00 : f32
      %alloca = memref.alloca() : memref<5x5xf32>
      affine.for %arg0 = 0 to 5 {
        affine.for %arg1 = 0 to 5 {
          affine.for %arg2 = 0 to min affine_map<(d0) -> (3, d0 + 2)>(%arg0) {
            affine.store %cst, %alloca[%arg0 - ((%arg0 + 1) floordiv 3) * 3 + 1, (-%arg1) floordiv 2 + 3] : memref<5x5xf32>
          }
        }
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

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing),gpu.module(func.func(affine-loop-coalescing)))'
