// PASS: affine-loop-coalescing
// invalid-ir: A nest with a loop of zero iterations.
// Pass: affine-loop-coalescing.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body() {
      %c0_i32 = arith.constant 0 : i32
      %c3 = arith.constant 3 : index
      %c2 = arith.constant 2 : index
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c4 = arith.constant 4 : index
      %alloc = memref.alloc() : memref<5x5xi32, 5>
      scf.for %arg0 = %c2 to %c4 step %c3 {
        scf.for %arg1 = %c1 to %c1 step %c1 {
          memref.store %c0_i32, %alloc[%c0, %c2] : memref<5x5xi32, 5>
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
