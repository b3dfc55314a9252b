// PASS: test-math-polynomial-approximation
// mismatch: `cbrt` of an infinity is NaN.
// Pass: test-math-polynomial-approximation. Pattern: CbrtApproximation. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<1xf16>) {
    %c0 = arith.constant 0 : index
    %cst = arith.constant 0xFC00 : f16
    %0 = math.cbrt %cst : f16
    memref.store %0, %arg0[%c0] : memref<1xf16>
    return
  }
  memref.global "private" @output : memref<1xf16> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1xf16>
    call @kernel(%0) : (memref<1xf16>) -> ()
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %1 = memref.load %0[%arg0] : memref<1xf16>
      vector.print %1 : f16 punctuation <comma>
      %2 = arith.bitcast %1 : f16 to i16
      vector.print %2 : i16
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(test-math-polynomial-approximation)' | mlir-opt -expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-math-to-llvm -convert-math-to-libm -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}-inf, -1024{{$}}
// CHECK-NOT: {{.}}
