// PASS: expand-realloc
// invalid-ir: A `realloc` to a smaller static size.
// Pass: expand-realloc. Pattern: ExpandReallocOpPattern.
module attributes {gpu.container_module} {
  func.func @main() {
    %c1 = arith.constant 1 : index
    gpu.launch blocks(%arg0, %arg1, %arg2) in (%arg6 = %c1, %arg7 = %c1, %arg8 = %c1) threads(%arg3, %arg4, %arg5) in (%arg9 = %c1, %arg10 = %c1, %arg11 = %c1) {
      %alloc = memref.alloc() : memref<2xf16>
      %0 = memref.realloc %alloc : memref<2xf16> to memref<1xf16>
      gpu.terminator
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(expand-realloc)'
