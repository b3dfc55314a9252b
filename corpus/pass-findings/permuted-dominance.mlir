// PASS: test-loop-permutation{check-validity=true permutation-map=1,0}
// invalid-ir: A nest whose inner bound uses the outer counter.
// Pass: test-loop-permutation.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel() kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %cst = arith.constant 0.000000e+00 : f32
      %c3 = arith.constant 3 : index
      %c2 = arith.constant 2 : index
      %c1 = arith.constant 1 : index
      %alloca = memref.alloca() : memref<5x5xf32, 5>
      affine.for %arg0 = affine_map<(d0)[s0] -> (1)>(%c2)[%c3] to affine_map<(d0)[s0] -> (3)>(%c2)[%c3] {
        affine.for %arg1 = max affine_map<(d0, d1)[s0] -> (d1, 0)>(%c2, %arg0)[%c3] to min affine_map<(d0, d1)[s0] -> (3, d1 + 2)>(%c2, %arg0)[%c3] step 2 {
          affine.store %cst, %alloca[0, %c1 + %c2] : memref<5x5xf32, 5>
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

// RUN: mlir-opt %s --pass-pipeline='builtin.module(test-loop-permutation{check-validity=true permutation-map=1,0})'
