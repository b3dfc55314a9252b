// PASS: sccp
// mismatch: A value that changes in a loop is taken for a constant.
// Pass: sccp. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<1xi16>, %arg1: memref<1xi16>) {
    %c0 = arith.constant 0 : index
    %c3_i16 = arith.constant 3 : i16
    %c-1_i16 = arith.constant -1 : i16
    %c2_i16 = arith.constant 2 : i16
    %0 = memref.load %arg0[%c0] : memref<1xi16>
    %1 = scf.while (%arg2 = %c-1_i16) : (i16) -> i16 {
      %2 = arith.cmpi slt, %arg2, %c3_i16 : i16
      scf.condition(%2) %arg2 : i16
    } do {
    ^bb0(%arg2: i16):
      %2 = arith.addi %arg2, %0 : i16
      %3 = arith.subi %2, %0 : i16
      memref.store %3, %arg1[%c0] : memref<1xi16>
      %4 = arith.addi %arg2, %c2_i16 : i16
      scf.yield %4 : i16
    }
    return
  }
  memref.global "private" @input : memref<1xi16> = dense<0>
  memref.global "private" @output : memref<1xi16> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @input : memref<1xi16>
    %1 = memref.get_global @output : memref<1xi16>
    call @kernel(%0, %1) : (memref<1xi16>, memref<1xi16>) -> ()
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %2 = memref.load %1[%arg0] : memref<1xi16>
      vector.print %2 : i16
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(sccp)' | mlir-opt -expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}1{{$}}
// CHECK-NOT: {{.}}
