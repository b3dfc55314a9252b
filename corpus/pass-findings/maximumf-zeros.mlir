// PASS: arith-expand
// mismatch: `maximumf` and `minimumf` do not order the two zeros.
// Pass: arith-expand. Pattern: MaximumMinimumFOpConverter. Shown by: runner.
module {
  memref.global "private" @input : memref<1xf64> = dense<0.000000e+00>
  memref.global "private" @output : memref<1xf64> = dense<0.000000e+00>
  func.func @main() {
    %0 = memref.get_global @input : memref<1xf64>
    %1 = memref.get_global @output : memref<1xf64>
    call @main_kernel(%0, %1) : (memref<1xf64>, memref<1xf64>) -> ()
    %c0 = arith.constant 0 : index
    %2 = memref.load %1[%c0] : memref<1xf64>
    vector.print %2 : f64 punctuation <comma>
    %3 = arith.bitcast %2 : f64 to i64
    vector.print %3 : i64
    return
  }
  func.func @main_kernel(%arg0: memref<1xf64>, %arg1: memref<1xf64>) {
    %c0 = arith.constant 0 : index
    %cst = arith.constant -0.000000e+00 : f64
    %0 = memref.load %arg0[%c0] : memref<1xf64>
    %1 = arith.maximumf %0, %cst : f64
    memref.store %1, %arg1[%c0] : memref<1xf64>
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-expand)' | mlir-opt -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}0, 0{{$}}
// CHECK-NOT: {{.}}
