// PASS: canonicalize
// mismatch: Two constants are merged and the overflow flags are kept, though their sum wraps.
// Pass: canonicalize. Pattern: AddIAddConstant. Shown by: IR.
module attributes {gpu.container_module} {
  memref.global "private" @input : memref<1xi32> = dense<-2147483648>
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input : memref<1xi32>
    %1 = memref.get_global @output : memref<1xi32>
    gpu.launch blocks(%arg0, %arg1, %arg2) in (%arg6 = %c1, %arg7 = %c1, %arg8 = %c1) threads(%arg3, %arg4, %arg5) in (%arg9 = %c1, %arg10 = %c1, %arg11 = %c1) {
      %c0 = arith.constant 0 : index
      %c2147483646_i32 = arith.constant 2147483646 : i32
      %2 = memref.load %0[%c0] : memref<1xi32>
      %3 = arith.addi %2, %c2147483646_i32 overflow<nsw> : i32
      %4 = arith.addi %3, %c2147483646_i32 overflow<nsw> : i32
      memref.store %4, %1[%c0] : memref<1xi32>
      gpu.terminator
    }
    %cast = memref.cast %1 : memref<1xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' | FileCheck %s
// CHECK-NOT: {{.*}} = arith.constant -4 : i32
