// PASS: canonicalize
// mismatch: A slice with fewer offsets than dimensions is folded into an inserted slice that does not cover it.
// Pass: canonicalize. Pattern: vector.extract_strided_slice::fold. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<1xf16>, %arg1: memref<1xf16>) {
    %c0 = arith.constant 0 : index
    %cst = arith.constant dense<3.750000e+00> : vector<1x2x1xf16>
    %0 = memref.load %arg0[%c0] : memref<1xf16>
    %1 = vector.broadcast %0 : f16 to vector<4x2x2xf16>
    %2 = vector.insert_strided_slice %cst, %1 {offsets = [3, 0, 1], strides = [1, 1, 1]} : vector<1x2x1xf16> into vector<4x2x2xf16>
    %3 = vector.extract_strided_slice %2 {offsets = [3, 0], sizes = [1, 2], strides = [1, 1]} : vector<4x2x2xf16> to vector<1x2x2xf16>
    %4 = vector.extract %3[0, 0, 0] : f16 from vector<1x2x2xf16>
    memref.store %4, %arg1[%c0] : memref<1xf16>
    return
  }
  memref.global "private" @input1 : memref<1xf16> = dense<0.000000e+00>
  memref.global "private" @output : memref<1xf16> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @input1 : memref<1xf16>
    %1 = memref.get_global @output : memref<1xf16>
    call @kernel(%0, %1) : (memref<1xf16>, memref<1xf16>) -> ()
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %2 = memref.load %1[%arg0] : memref<1xf16>
      vector.print %2 : f16 punctuation <comma>
      %3 = arith.bitcast %2 : f16 to i16
      vector.print %3 : i16
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' | mlir-opt -convert-vector-to-scf=full-unroll -expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-vector-to-llvm -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}0, 0{{$}}
// CHECK-NOT: {{.}}
