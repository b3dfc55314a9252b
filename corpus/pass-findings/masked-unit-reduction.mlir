// PASS: canonicalize
// mismatch: Masked-off lanes of a reduction over unit dimensions reach the result.
// Pass: canonicalize. Pattern: ElideUnitDimsInMultiDimReduction. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<1xi32>) {
    %c0 = arith.constant 0 : index
    %cst = arith.constant dense<true> : vector<8x1xi1>
    %cst_0 = arith.constant dense<[[false], [false], [true], [true], [false], [true], [false], [false]]> : vector<8x1xi1>
    %cst_1 = arith.constant dense<false> : vector<8x1xi1>
    %0 = vector.mask %cst_0 { vector.multi_reduction <add>, %cst, %cst_1 [] : vector<8x1xi1> to vector<8x1xi1> } : vector<8x1xi1> -> vector<8x1xi1>
    %1 = vector.extract %0[0, 0] : i1 from vector<8x1xi1>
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

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' | mlir-opt -lower-vector-mask -lower-vector-multi-reduction -convert-vector-to-scf=full-unroll -expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-vector-to-llvm -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}0{{$}}
// CHECK-NOT: {{.}}
