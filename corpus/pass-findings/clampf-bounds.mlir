// PASS: math-expand-ops
// mismatch: `clampf` has its bounds the wrong way round.
// Pass: math-expand-ops. Pattern: math.clampf::rewrite. Shown by: runner.
module {
  memref.global "private" @output : memref<1xf16> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1xf16>
    call @main_kernel(%0) : (memref<1xf16>) -> ()
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %1 = memref.load %0[%arg0] : memref<1xf16>
      vector.print %1 : f16 punctuation <comma>
      %2 = arith.bitcast %1 : f16 to i16
      vector.print %2 : i16
    }
    return
  }
  func.func @main_kernel(%arg0: memref<1xf16>) {
    %c0 = arith.constant 0 : index
    %cst = arith.constant -1.375000e+00 : f16
    %cst_0 = arith.constant 1.718750e+00 : f16
    %cst_1 = arith.constant -7.500000e-01 : f16
    %0 = math.clampf %cst to [%cst_1, %cst_0] : f16
    memref.store %0, %arg0[%c0] : memref<1xf16>
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(math-expand-ops)' | mlir-opt -expand-strided-metadata -lower-affine -math-expand-ops=ops=clampf -convert-scf-to-cf -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}-0.75, -17920{{$}}
// CHECK-NOT: {{.}}
