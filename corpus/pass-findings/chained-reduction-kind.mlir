// PASS: test-vector-chained-reduction-folding-patterns
// mismatch: A reduction of another kind is merged with a sum.
// Pass: test-vector-chained-reduction-folding-patterns. Pattern: ChainedReduction. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<1xi32>) {
    %c0 = arith.constant 0 : index
    %cst = arith.constant dense<[false, true, false]> : vector<3xi1>
    %false = arith.constant false
    %cst_0 = arith.constant dense<[false, true, true]> : vector<3xi1>
    %0 = vector.reduction <minsi>, %cst_0, %false : vector<3xi1> into i1
    %1 = vector.reduction <add>, %cst, %0 : vector<3xi1> into i1
    %2 = arith.extui %1 : i1 to i32
    memref.store %2, %arg0[%c0] : memref<1xi32>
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

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-vector-chained-reduction-folding-patterns),gpu.module(func.func(test-vector-chained-reduction-folding-patterns)))' | mlir-opt -convert-vector-to-scf=full-unroll -expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-vector-to-llvm -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}0{{$}}
// CHECK-NOT: {{.}}
