// PASS: convert-vector-to-scf
// invalid-ir: The fold of a loop's `min` or `max` bound leaves a map with no result.
// Pass: convert-vector-to-scf. Pattern: affine.for::fold.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel() kernel {
      %cst = arith.constant 1.000000e+00 : f32
      %c1 = arith.constant 1 : index
      %c5 = arith.constant 5 : index
      %alloca = memref.alloca(%c5) : memref<?x5xf32>
      affine.for %arg0 = affine_map<()[s0] -> (0)>()[%c1] to affine_map<()[s0] -> (0)>()[%c1] {
        affine.for %arg1 = max affine_map<(d0, d1)[s0] -> (d0, 2)>(%arg0, %c1)[%c1] to min affine_map<(d0, d1)[s0] -> (3, d0 + 3)>(%arg0, %c1)[%c1] step 2 {
          affine.store %cst, %alloca[0, 0] : memref<?x5xf32>
        }
      }
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-scf)'
