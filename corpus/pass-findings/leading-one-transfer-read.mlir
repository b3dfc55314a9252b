// PASS: test-vector-to-vector-lowering
// mismatch: A leading unit dimension that is out of bounds is dropped from a read.
// Pass: test-vector-to-vector-lowering. Pattern: CastAwayTransferReadLeadingOneDim. Shown by: runner.
module {
  memref.global "private" @output : memref<1xi64> = dense<0>
  func.func @main() {
    %0 = memref.get_global @output : memref<1xi64>
    call @main_kernel(%0) : (memref<1xi64>) -> ()
    %c0 = arith.constant 0 : index
    %1 = memref.load %0[%c0] : memref<1xi64>
    vector.print %1 : i64
    return
  }
  func.func @main_kernel(%arg0: memref<1xi64>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %alloca = memref.alloca() : memref<8xi64>
    %expand_shape = memref.expand_shape %alloca [[0, 1]] output_shape [2, 4] : memref<8xi64> into memref<2x4xi64>
    %c3929737244550946233_i64 = arith.constant 3929737244550946233 : i64
    %0 = vector.transfer_read %expand_shape[%c1, %c4], %c3929737244550946233_i64 {permutation_map = affine_map<(d0, d1) -> (d1, d0)>} : memref<2x4xi64>, vector<1x1xi64>
    %1 = vector.extract %0[0, 0] : i64 from vector<1x1xi64>
    memref.store %1, %arg0[%c0] : memref<1xi64>
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-vector-to-vector-lowering),gpu.module(func.func(test-vector-to-vector-lowering)))' | mlir-opt -convert-vector-to-scf=full-unroll -expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-vector-to-llvm -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}3929737244550946233{{$}}
// CHECK-NOT: {{.}}
