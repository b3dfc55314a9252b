// PASS: math-expand-ops
// mismatch: `ceil` of a small negative number is 0, and not -0.
// Pass: math-expand-ops. Pattern: math.ceil::rewrite. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<1xf16>, %arg1: memref<1xf16>) {
    %c0 = arith.constant 0 : index
    %0 = memref.load %arg0[%c0] : memref<1xf16>
    %1 = math.ceil %0 : f16
    memref.store %1, %arg1[%c0] : memref<1xf16>
    return
  }
  memref.global "private" @input : memref<1xf16> = dense<-9.967040e-02>
  memref.global "private" @output : memref<1xf16> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @input : memref<1xf16>
    %1 = memref.get_global @output : memref<1xf16>
    call @kernel(%0, %1) : (memref<1xf16>, memref<1xf16>) -> ()
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %2 = memref.load %1[%arg0] : memref<1xf16>
      vector.print %2 : f16 punctuation <comma>
      %3 = arith.bitcast %2 : f16 to i16
      vector.print %3 : i16
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(math-expand-ops)' | mlir-opt -expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}-0, -32768{{$}}
// CHECK-NOT: {{.}}
