// PASS: test-vector-unrolling-patterns
// mismatch: An unrolled `multi_reduction` gives a wrong element.
// Pass: test-vector-unrolling-patterns. Pattern: UnrollMultiReductionPattern. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<1xi32>) {
    %c0 = arith.constant 0 : index
    %cst = arith.constant dense<-5> : vector<2x2x2xi32>
    %cst_0 = arith.constant dense<0> : vector<2x2xi32>
    %0 = vector.multi_reduction <or>, %cst, %cst_0 [2] : vector<2x2x2xi32> to vector<2x2xi32>
    %1 = vector.extract %0[0, 0] : i32 from vector<2x2xi32>
    memref.store %1, %arg0[%c0] : memref<1xi32>
    return
  }
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %0 = memref.get_global @output : memref<1xi32>
    call @kernel(%0) : (memref<1xi32>) -> ()
    %c0 = arith.constant 0 : index
    %1 = memref.load %0[%c0] : memref<1xi32>
    vector.print %1 : i32
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-vector-unrolling-patterns),gpu.module(func.func(test-vector-unrolling-patterns)))' | mlir-opt -lower-vector-multi-reduction -convert-vector-to-scf=full-unroll -expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-vector-to-llvm -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}-5{{$}}
// CHECK-NOT: {{.}}
