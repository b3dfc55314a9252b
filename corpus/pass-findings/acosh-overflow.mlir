// PASS: math-expand-ops
// mismatch: The square in `acosh` overflows.
// Pass: math-expand-ops. Pattern: math.acosh::rewrite. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<1xf64>, %arg1: memref<1xf64>) {
    %c0 = arith.constant 0 : index
    %0 = memref.load %arg0[%c0] : memref<1xf64>
    %1 = math.acosh %0 : f64
    memref.store %1, %arg1[%c0] : memref<1xf64>
    return
  }
  memref.global "private" @input : memref<1xf64> = dense<-6.3866889905111034E+293>
  memref.global "private" @output : memref<1xf64> = dense<0.000000e+00>
  func.func @main() {
    %0 = memref.get_global @input : memref<1xf64>
    %1 = memref.get_global @output : memref<1xf64>
    call @kernel(%0, %1) : (memref<1xf64>, memref<1xf64>) -> ()
    %c0 = arith.constant 0 : index
    %2 = memref.load %1[%c0] : memref<1xf64>
    vector.print %2 : f64 punctuation <comma>
    %3 = arith.bitcast %2 : f64 to i64
    vector.print %3 : i64
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(math-expand-ops)' | mlir-opt -convert-math-to-llvm -convert-math-to-libm -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}{{-nan|nan}}, {{.*}}{{$}}
// CHECK-NOT: {{.}}
