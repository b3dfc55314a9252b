// PASS: optimize-allocation-liveness
// invalid-ir: A `dealloc` is moved before the `realloc` that it frees.
// Pass: optimize-allocation-liveness.
module attributes {gpu.container_module} {
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    gpu.launch blocks(%arg0, %arg1, %arg2) in (%arg6 = %c1, %arg7 = %c1, %arg8 = %c1) threads(%arg3, %arg4, %arg5) in (%arg9 = %c1, %arg10 = %c1, %arg11 = %c1) {
      %alloc = memref.alloc(%c2) : memref<?xi32>
      %0 = memref.realloc %alloc : memref<?xi32> to memref<4xi32>
      memref.dealloc %0 : memref<4xi32>
      gpu.terminator
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(optimize-allocation-liveness),gpu.module(func.func(optimize-allocation-liveness)))'
