// PASS: affine-super-vectorize{virtual-vector-size=4}
// compiler-crash: A nest with a bound that depends on the outer loop.
// Pass: affine-super-vectorize.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body() {
      %c0_i32 = arith.constant 0 : i32
      %c2 = arith.constant 2 : index
      %alloc = memref.alloc() : memref<10xi32>
      affine.for %arg0 = affine_map<()[s0] -> (1)>()[%c2] to affine_map<()[s0] -> (10)>()[%c2] step 3 {
        affine.for %arg1 = affine_map<(d0)[s0] -> (0)>(%arg0)[%c2] to min affine_map<(d0)[s0] -> (8, s0 + 1)>(%arg0)[%c2] {
          affine.store %c0_i32, %alloc[%arg0 - 1] : memref<10xi32>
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
    %0 = memref.get_global @out_i32 : memref<4x10xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  
    %cast = memref.cast %0 : memref<4x10xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
  memref.global "private" @out_i32 : memref<4x10xi32> = dense<0>
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4}),gpu.module(func.func(affine-super-vectorize{virtual-vector-size=4})))'
