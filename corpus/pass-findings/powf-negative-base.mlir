// PASS: math-expand-ops
// mismatch: `powf` of a negative base is NaN.
// Pass: math-expand-ops. Pattern: math.powf::rewrite. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<1xf16>) {
    %c0 = arith.constant 0 : index
    %cst = arith.constant -1.934570e+00 : f16
    %cst_0 = arith.constant -4.000000e+00 : f16
    %0 = math.powf %cst, %cst_0 : f16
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

// RUN: mlir-opt %s --pass-pipeline='builtin.module(math-expand-ops)' | mlir-opt -expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}{{0\.071167|0\.071228|0\.0712891|0\.0713501|0\.0714111|0\.0714722|0\.0715332|0\.0715942|0\.0716553}}, {{.*}}{{$}}
// CHECK-NOT: {{.}}
