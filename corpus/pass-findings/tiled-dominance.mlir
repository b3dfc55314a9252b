// PASS: affine-loop-tile
// invalid-ir: A tile's bound uses a value from inside the nest.
// Pass: affine-loop-tile.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body() {
      %cst = arith.constant 0.000000e+00 : f64
      %c0 = arith.constant 0 : index
      %alloca = memref.alloca() : memref<5x5xf64>
      affine.for %arg0 = affine_map<()[s0] -> (0)>()[%c0] to affine_map<()[s0] -> (0)>()[%c0] step 2 {
        affine.for %arg1 = affine_map<(d0)[s0] -> (0)>(%arg0)[%c0] to affine_map<(d0)[s0] -> (5)>(%arg0)[%c0] {
          affine.store %cst, %alloca[%arg0 * 2, 0] : memref<5x5xf64>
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

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-tile),gpu.module(func.func(affine-loop-tile)))'
