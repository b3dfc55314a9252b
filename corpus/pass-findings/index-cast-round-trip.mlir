// PASS: canonicalize
// mismatch: A round trip through a narrower type is folded away.
// Pass: canonicalize. Pattern: IndexCastOfIndexCast. Shown by: runner.
module {
  memref.global "private" @input : memref<1xi32> = dense<-1>
  memref.global "private" @output1 : memref<1xi32> = dense<0>
  func.func @main() {
    %0 = memref.get_global @input : memref<1xi32>
    %1 = memref.get_global @output1 : memref<1xi32>
    call @main_kernel(%0, %1) : (memref<1xi32>, memref<1xi32>) -> ()
    %c0 = arith.constant 0 : index
    %2 = memref.load %1[%c0] : memref<1xi32>
    vector.print %2 : i32
    return
  }
  func.func @main_kernel(%arg0: memref<1xi32>, %arg1: memref<1xi32>) {
    %c0 = arith.constant 0 : index
    %0 = memref.load %arg0[%c0] : memref<1xi32>
    %1 = arith.trunci %0 : i32 to i1
    %2 = arith.index_castui %1 : i1 to index
    %3 = arith.index_cast %2 : index to i1
    %4 = arith.index_cast %3 : i1 to index
    %5 = arith.index_cast %4 : index to i32
    memref.store %5, %arg1[%c0] : memref<1xi32>
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' | mlir-opt -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}-1{{$}}
// CHECK-NOT: {{.}}
