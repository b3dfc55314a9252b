// PASS: affine-loop-invariant-code-motion
// mismatch: A load is hoisted out of a loop that has zero iterations.
// Pass: affine-loop-invariant-code-motion. Shown by: IR.
module attributes {gpu.container_module} {
  memref.global "private" @output : memref<1x25xi64> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1x25xi64>
    gpu.launch blocks(%arg0, %arg1, %arg2) in (%arg6 = %c1, %arg7 = %c1, %arg8 = %c1) threads(%arg3, %arg4, %arg5) in (%arg9 = %c1, %arg10 = %c1, %arg11 = %c1) {
      %c0 = arith.constant 0 : index
      %c2 = arith.constant 2 : index
      %alloca = memref.alloca() : memref<5x5xi64>
      %subview = memref.subview %0[%c0, 0] [1, 25] [1, 1] : memref<1x25xi64> to memref<25xi64, strided<[1], offset: ?>>
      %expand_shape = memref.expand_shape %subview [[0, 1]] output_shape [5, 5] : memref<25xi64, strided<[1], offset: ?>> into memref<5x5xi64, strided<[5, 1], offset: ?>>
      affine.for %arg12 = 0 to min affine_map<()[s0] -> (4, s0 + 2)>()[%c2] {
        affine.for %arg13 = max affine_map<()[s0] -> (s0 + 1, 1)>()[%c2] to 3 step 2 {
          %1 = affine.load %expand_shape[%arg12 * -2 + 4, %c0] : memref<5x5xi64, strided<[5, 1], offset: ?>>
          affine.store %1, %alloca[%arg12, %c0 + 1] : memref<5x5xi64>
        }
      }
      gpu.terminator
    }
    %cast = memref.cast %0 : memref<1x25xi64> to memref<*xi64>
    call @printMemrefI64(%cast) : (memref<*xi64>) -> ()
    return
  }
  func.func private @printMemrefI64(memref<*xi64>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-invariant-code-motion),gpu.module(func.func(affine-loop-invariant-code-motion)))' | FileCheck %s
// CHECK: affine.for {{.*}} = 0 to min {{.*}}()[{{.*}}] {
// CHECK: affine.for {{.*}} = max {{.*}}()[{{.*}}] to 3 step 2 {
