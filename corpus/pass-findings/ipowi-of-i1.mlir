// PASS: test-math-algebraic-simplification
// mismatch: A negative power of an i1 becomes a division that overflows.
// Pass: test-math-algebraic-simplification. Pattern: PowIStrengthReduction. Shown by: IR.
module attributes {gpu.container_module} {
  memref.global "private" @input : memref<1xi32> = dense<-1>
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %true = arith.constant true
    %0 = memref.get_global @input : memref<1xi32>
    %1 = memref.get_global @output : memref<1xi32>
    gpu.launch blocks(%arg0, %arg1, %arg2) in (%arg6 = %c1, %arg7 = %c1, %arg8 = %c1) threads(%arg3, %arg4, %arg5) in (%arg9 = %c1, %arg10 = %c1, %arg11 = %c1) {
      %c0 = arith.constant 0 : index
      %2 = memref.load %0[%c0] : memref<1xi32>
      %3 = arith.trunci %2 : i32 to i1
      %4 = math.ipowi %3, %true : i1
      %5 = arith.extui %4 : i1 to i32
      memref.store %5, %1[%c0] : memref<1xi32>
      gpu.terminator
    }
    %cast = memref.cast %1 : memref<1xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(test-math-algebraic-simplification)' | FileCheck %s
// CHECK-NOT: {{.*}} = arith.divsi {{.*}}, {{.*}} : i1
