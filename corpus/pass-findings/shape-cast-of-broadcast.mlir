// PASS: canonicalize
// mismatch: A `shape_cast` of a broadcast becomes a broadcast along another dimension.
// Pass: canonicalize. Pattern: ShapeCastBroadcastFolder. Shown by: runner.
module {
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %0 = memref.get_global @output : memref<1xi32>
    call @main_kernel(%0) : (memref<1xi32>) -> ()
    %c0 = arith.constant 0 : index
    %1 = memref.load %0[%c0] : memref<1xi32>
    vector.print %1 : i32
    return
  }
  func.func @main_kernel(%arg0: memref<1xi32>) {
    %c0 = arith.constant 0 : index
    %cst = arith.constant dense<[[false], [true]]> : vector<2x1xi1>
    %0 = vector.broadcast %cst : vector<2x1xi1> to vector<2x2x1xi1>
    %1 = vector.shape_cast %0 : vector<2x2x1xi1> to vector<2x2xi1>
    %2 = arith.extsi %1 : vector<2x2xi1> to vector<2x2xi32>
    %3 = vector.extract %2[0, 1] : i32 from vector<2x2xi32>
    memref.store %3, %arg0[%c0] : memref<1xi32>
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' | mlir-opt -convert-vector-to-scf=full-unroll -expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-vector-to-llvm -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}-1{{$}}
// CHECK-NOT: {{.}}
