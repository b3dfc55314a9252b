// PASS: affine-super-vectorize{virtual-vector-size=3}
// mismatch: A vectorized loop gives another result.
// Pass: affine-super-vectorize. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<1xf64>) {
    %c0 = arith.constant 0 : index
    %cst = arith.constant 0.000000e+00 : f64
    %alloc = memref.alloc() : memref<5x5xf64>
    %cst_0 = arith.constant dense<[[-5.000000e-01, 0.000000e+00, 5.000000e-01, 1.000000e+00, 1.500000e+00], [2.000000e+00, 2.500000e+00, 3.000000e+00, 3.500000e+00, 4.000000e+00], [4.500000e+00, 5.000000e+00, 5.500000e+00, 6.000000e+00, 6.500000e+00], [7.000000e+00, 7.500000e+00, 8.000000e+00, 8.500000e+00, 9.000000e+00], [9.500000e+00, 1.000000e+01, 1.050000e+01, 1.100000e+01, 1.150000e+01]]> : vector<5x5xf64>
    vector.transfer_write %cst_0, %alloc[%c0, %c0] {in_bounds = [true, true]} : vector<5x5xf64>, memref<5x5xf64>
    %alloca = memref.alloca() : memref<5x5xf64>
    affine.for %arg1 = affine_map<(d0)[s0] -> (1)>(%c0)[%c0] to affine_map<(d0)[s0] -> (4)>(%c0)[%c0] {
      %2 = affine.load %alloc[%c0, %arg1 + 1] : memref<5x5xf64>
      affine.store %2, %alloca[%c0, %arg1 * 2 - 2] : memref<5x5xf64>
    }
    %0 = vector.transfer_read %alloca[%c0, %c0], %cst {in_bounds = [true, true]} : memref<5x5xf64>, vector<5x5xf64>
    %1 = vector.extract %0[0, 2] : f64 from vector<5x5xf64>
    memref.store %1, %arg0[%c0] : memref<1xf64>
    return
  }
  memref.global "private" @output : memref<1xf64> = dense<0.000000e+00>
  func.func @main() {
    %0 = memref.get_global @output : memref<1xf64>
    call @kernel(%0) : (memref<1xf64>) -> ()
    %c0 = arith.constant 0 : index
    %1 = memref.load %0[%c0] : memref<1xf64>
    vector.print %1 : f64 punctuation <comma>
    %2 = arith.bitcast %1 : f64 to i64
    vector.print %2 : i64
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=3}),gpu.module(func.func(affine-super-vectorize{virtual-vector-size=3})))' | mlir-opt -convert-vector-to-scf=full-unroll -expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-vector-to-llvm -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}1, 4607182418800017408{{$}}
// CHECK-NOT: {{.}}
