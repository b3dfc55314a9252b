// PASS: test-vector-transferop-opt
// mismatch: A transfer is forwarded past a store through a transposed view.
// Pass: test-vector-transferop-opt. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<1xf32>) {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %cst = arith.constant dense<[[[4.000000e+00, 4.500000e+00], [5.000000e+00, 5.500000e+00], [6.000000e+00, 6.500000e+00], [7.000000e+00, 7.500000e+00]], [[8.000000e+00, 8.500000e+00], [9.000000e+00, 9.500000e+00], [1.000000e+01, 1.050000e+01], [1.100000e+01, 1.150000e+01]]]> : vector<2x4x2xf32>
    %cst_0 = arith.constant dense<[[4.500000e+00, 5.000000e+00, 5.500000e+00, 6.000000e+00], [6.500000e+00, 7.000000e+00, 7.500000e+00, 8.000000e+00], [8.500000e+00, 9.000000e+00, 9.500000e+00, 1.000000e+01], [1.050000e+01, 1.100000e+01, 1.150000e+01, 1.200000e+01]]> : vector<4x4xf32>
    %cst_1 = arith.constant 0.000000e+00 : f32
    %alloc = memref.alloc(%c4) : memref<4x?xf32>
    vector.transfer_write %cst_0, %alloc[%c0, %c0] {in_bounds = [true, true]} : vector<4x4xf32>, memref<4x?xf32>
    %expand_shape = memref.expand_shape %alloc [[0, 1], [2]] output_shape [2, 2, %c4] : memref<4x?xf32> into memref<2x2x?xf32>
    %transpose = memref.transpose %expand_shape (d0, d1, d2) -> (d0, d2, d1) : memref<2x2x?xf32> to memref<2x?x2xf32, strided<[?, 1, ?]>>
    %alloc_2 = memref.alloc() : memref<2x4x2xf32>
    vector.transfer_write %cst, %alloc_2[%c0, %c0, %c0] {in_bounds = [true, true, true]} : vector<2x4x2xf32>, memref<2x4x2xf32>
    memref.copy %alloc_2, %transpose : memref<2x4x2xf32> to memref<2x?x2xf32, strided<[?, 1, ?]>>
    %0 = vector.transfer_read %alloc[%c0, %c0], %cst_1 {in_bounds = [true, true]} : memref<4x?xf32>, vector<4x4xf32>
    %1 = vector.extract %0[0, 0] : f32 from vector<4x4xf32>
    memref.store %1, %arg0[%c0] : memref<1xf32>
    return
  }
  memref.global "private" @output : memref<1xf32> = dense<0.000000e+00>
  func.func @main() {
    %0 = memref.get_global @output : memref<1xf32>
    call @kernel(%0) : (memref<1xf32>) -> ()
    %c0 = arith.constant 0 : index
    %1 = memref.load %0[%c0] : memref<1xf32>
    vector.print %1 : f32 punctuation <comma>
    %2 = arith.bitcast %1 : f32 to i32
    vector.print %2 : i32
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-vector-transferop-opt),gpu.module(func.func(test-vector-transferop-opt)))' | mlir-opt -convert-vector-to-scf=full-unroll -expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-vector-to-llvm -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}4, 1082130432{{$}}
// CHECK-NOT: {{.}}
