// PASS: math-expand-ops
// mismatch: `atanh` of -0 is 0.
// Pass: math-expand-ops. Pattern: math.atanh::rewrite. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<1xf32>, %arg1: memref<1xf32>) {
    %c0 = arith.constant 0 : index
    %0 = memref.load %arg0[%c0] : memref<1xf32>
    %1 = math.atanh %0 : f32
    memref.store %1, %arg1[%c0] : memref<1xf32>
    return
  }
  memref.global "private" @input : memref<1xf32> = dense<-0.000000e+00>
  memref.global "private" @output : memref<1xf32> = dense<0.000000e+00>
  func.func @main() {
    %0 = memref.get_global @input : memref<1xf32>
    %1 = memref.get_global @output : memref<1xf32>
    call @kernel(%0, %1) : (memref<1xf32>, memref<1xf32>) -> ()
    %c0 = arith.constant 0 : index
    %2 = memref.load %1[%c0] : memref<1xf32>
    vector.print %2 : f32 punctuation <comma>
    %3 = arith.bitcast %2 : f32 to i32
    vector.print %3 : i32
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(math-expand-ops)' | mlir-opt -convert-math-to-llvm -convert-math-to-libm -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}-0, -2147483648{{$}}
// CHECK-NOT: {{.}}
