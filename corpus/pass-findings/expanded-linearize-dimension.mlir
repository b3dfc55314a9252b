// PASS: affine-expand-index-ops
// invalid-ir: The result of `linearize_index` is used as a dimension.
// Pass: affine-expand-index-ops. Pattern: LowerLinearizeIndexOps.
module attributes {gpu.container_module} {
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @array2_f16 : memref<1x25xf16>
    gpu.launch blocks(%arg0, %arg1, %arg2) in (%arg6 = %c1, %arg7 = %c1, %arg8 = %c1) threads(%arg3, %arg4, %arg5) in (%arg9 = %c1, %arg10 = %c1, %arg11 = %c1) {
      %c1_0 = arith.constant 1 : index
      %c0 = arith.constant 0 : index
      %alloca = memref.alloca() : memref<5x5xf16>
      affine.for %arg12 = 0 to affine_map<()[s0] -> (s0 + 1)>()[%c1_0] step 2 {
        %1 = affine.linearize_index disjoint [%arg12, %arg12] by (5, 5) : index
        %2 = affine.load %0[%c0, %1] : memref<1x25xf16>
        affine.store %2, %alloca[-%c0 + 2, (symbol(%c1_0) - 1) floordiv 4 + 1] : memref<5x5xf16>
      }
      gpu.terminator
    }
    %cast = memref.cast %0 : memref<1x25xf16> to memref<*xf16>
    call @printMemrefF16(%cast) : (memref<*xf16>) -> ()
    return
  }
  func.func private @printMemrefF16(memref<*xf16>) attributes {llvm.emit_c_interface}
  memref.global "private" @array2_f16 : memref<1x25xf16> = dense<0.000000e+00>
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(affine-expand-index-ops)'
