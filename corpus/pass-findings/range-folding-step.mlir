// PASS: scf-for-loop-range-folding
// mismatch: A product with a negative factor is folded into the loop's step.
// Pass: scf-for-loop-range-folding. Shown by: IR.
module attributes {gpu.container_module} {
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    gpu.launch blocks(%arg0, %arg1, %arg2) in (%arg6 = %c1, %arg7 = %c1, %arg8 = %c1) threads(%arg3, %arg4, %arg5) in (%arg9 = %c1, %arg10 = %c1, %arg11 = %c1) {
      %c-2 = arith.constant -2 : index
      %c-7941008056954996425_i64 = arith.constant -7941008056954996425 : i64
      %c-9 = arith.constant -9 : index
      %0 = scf.for %arg12 = %c0 to %c-9 step %c2 iter_args(%arg13 = %c-7941008056954996425_i64) -> (i64) {
        %1 = arith.muli %arg12, %c-2 : index
        %2 = arith.index_cast %1 : index to i64
        scf.yield %2 : i64
      }
      gpu.terminator
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-for-loop-range-folding)' | FileCheck %s
// CHECK: {{.*}} = scf.for {{.*}} = {{.*}} to {{.*}} step {{.*}} iter_args({{.*}} = {{.*}}) -> (i64) {
// CHECK: {{.*}} = arith.muli {{.*}}, {{.*}} : index
