// PASS: affine-loop-fusion
// mismatch: Fused loops give another result.
// Pass: affine-loop-fusion. Shown by: runner.
module {
  memref.global "private" @output : memref<1x33xf64> = dense<0.000000e+00>
  func.func @main() {
    %cst = arith.constant dense<[[-1.000000e+00, -5.000000e-01, 0.000000e+00, 5.000000e-01, 1.000000e+00], [1.500000e+00, 2.000000e+00, 2.500000e+00, 3.000000e+00, 3.500000e+00], [4.000000e+00, 4.500000e+00, 5.000000e+00, 5.500000e+00, 6.000000e+00], [6.500000e+00, 7.000000e+00, 7.500000e+00, 8.000000e+00, 8.500000e+00], [9.000000e+00, 9.500000e+00, 1.000000e+01, 1.050000e+01, 1.100000e+01]]> : vector<5x5xf64>
    %cst_0 = arith.constant 0.000000e+00 : f64
    %cst_1 = arith.constant 3.000000e+00 : f64
    %0 = memref.get_global @output : memref<1x33xf64>
    call @main_kernel(%0) : (memref<1x33xf64>) -> ()
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c33 = arith.constant 33 : index
    scf.for %arg0 = %c0 to %c33 step %c1 {
      %1 = memref.load %0[%c0, %arg0] : memref<1x33xf64>
      vector.print %1 : f64 punctuation <comma>
      %2 = arith.bitcast %1 : f64 to i64
      vector.print %2 : i64
    }
    return
  }
  func.func @main_kernel(%arg0: memref<1x33xf64>) {
    %cst = arith.constant dense<[[-1.000000e+00, -5.000000e-01, 0.000000e+00, 5.000000e-01, 1.000000e+00], [1.500000e+00, 2.000000e+00, 2.500000e+00, 3.000000e+00, 3.500000e+00], [4.000000e+00, 4.500000e+00, 5.000000e+00, 5.500000e+00, 6.000000e+00], [6.500000e+00, 7.000000e+00, 7.500000e+00, 8.000000e+00, 8.500000e+00], [9.000000e+00, 9.500000e+00, 1.000000e+01, 1.050000e+01, 1.100000e+01]]> : vector<5x5xf64>
    %c0 = arith.constant 0 : index
    %cst_0 = arith.constant 3.000000e+00 : f64
    %cst_1 = arith.constant 0.000000e+00 : f64
    %c8 = arith.constant 8 : index
    %c0_2 = arith.constant 0 : index
    %alloc = memref.alloc() : memref<5x5xf64>
    vector.transfer_write %cst, %alloc[%c0, %c0] {in_bounds = [true, true]} : vector<5x5xf64>, memref<5x5xf64>
    affine.for %arg1 = 1 to 3 {
      affine.store %cst_0, %alloc[%arg1, %arg1] : memref<5x5xf64>
    }
    affine.for %arg1 = 1 to 3 {
      %2 = affine.load %alloc[0, (%arg1 + symbol(%c0_2) - 2) floordiv 3 + 1] : memref<5x5xf64>
      affine.store %2, %alloc[%arg1 + 1, %arg1 * 2] : memref<5x5xf64>
    }
    %0 = vector.transfer_read %alloc[%c0, %c0], %cst_1 {in_bounds = [true, true]} : memref<5x5xf64>, vector<5x5xf64>
    %1 = vector.shape_cast %0 : vector<5x5xf64> to vector<25xf64>
    vector.store %1, %arg0[%c0_2, %c8] : memref<1x33xf64>, vector<25xf64>
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(affine-loop-fusion)' | mlir-opt -convert-vector-to-scf=full-unroll -expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-vector-to-llvm -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}-1, -4616189618054758400{{$}}
// CHECK-NEXT: {{^}}-0.5, -4620693217682128896{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0.5, 4602678819172646912{{$}}
// CHECK-NEXT: {{^}}1, 4607182418800017408{{$}}
// CHECK-NEXT: {{^}}1.5, 4609434218613702656{{$}}
// CHECK-NEXT: {{^}}3, 4613937818241073152{{$}}
// CHECK-NEXT: {{^}}2.5, 4612811918334230528{{$}}
// CHECK-NEXT: {{^}}3, 4613937818241073152{{$}}
// CHECK-NEXT: {{^}}3.5, 4615063718147915776{{$}}
// CHECK-NEXT: {{^}}4, 4616189618054758400{{$}}
// CHECK-NEXT: {{^}}4.5, 4616752568008179712{{$}}
// CHECK-NEXT: {{^}}-1, -4616189618054758400{{$}}
// CHECK-NEXT: {{^}}5.5, 4617878467915022336{{$}}
// CHECK-NEXT: {{^}}6, 4618441417868443648{{$}}
// CHECK-NEXT: {{^}}6.5, 4619004367821864960{{$}}
// CHECK-NEXT: {{^}}7, 4619567317775286272{{$}}
// CHECK-NEXT: {{^}}7.5, 4620130267728707584{{$}}
// CHECK-NEXT: {{^}}8, 4620693217682128896{{$}}
// CHECK-NEXT: {{^}}-0.5, -4620693217682128896{{$}}
// CHECK-NEXT: {{^}}9, 4621256167635550208{{$}}
// CHECK-NEXT: {{^}}9.5, 4621537642612260864{{$}}
// CHECK-NEXT: {{^}}10, 4621819117588971520{{$}}
// CHECK-NEXT: {{^}}10.5, 4622100592565682176{{$}}
// CHECK-NEXT: {{^}}11, 4622382067542392832{{$}}
// CHECK-NOT: {{.}}
