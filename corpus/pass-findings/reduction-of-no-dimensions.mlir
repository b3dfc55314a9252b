// PASS: test-vector-to-vector-lowering
// mismatch: A `multi_reduction` over no dimensions loses its accumulator.
// Pass: test-vector-to-vector-lowering. Pattern: vector.multi_reduction::fold. Shown by: runner.
module {
  memref.global "private" @output : memref<1x2xf16> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %0 = memref.get_global @output : memref<1x2xf16>
    call @main_kernel(%0) : (memref<1x2xf16>) -> ()
    scf.for %arg0 = %c0 to %c1 step %c1 {
      scf.for %arg1 = %c0 to %c2 step %c1 {
        %1 = memref.load %0[%arg0, %arg1] : memref<1x2xf16>
        vector.print %1 : f16 punctuation <comma>
        %2 = arith.bitcast %1 : f16 to i16
        vector.print %2 : i16
      }
    }
    return
  }
  func.func @main_kernel(%arg0: memref<1x2xf16>) {
    %cst = arith.constant dense<[8.000000e+00, -5.250000e+00]> : vector<2xf16>
    %cst_0 = arith.constant dense<-4.500000e+00> : vector<2xf16>
    %c0 = arith.constant 0 : index
    %0 = vector.multi_reduction <mul>, %cst_0, %cst [] : vector<2xf16> to vector<2xf16>
    vector.store %0, %arg0[%c0, %c0] : memref<1x2xf16>, vector<2xf16>
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-vector-to-vector-lowering),gpu.module(func.func(test-vector-to-vector-lowering)))' | mlir-opt -lower-vector-multi-reduction -convert-vector-to-scf=full-unroll -expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-vector-to-llvm -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}-36, -12160{{$}}
// CHECK-NEXT: {{^}}23.625, 19944{{$}}
// CHECK-NOT: {{.}}
