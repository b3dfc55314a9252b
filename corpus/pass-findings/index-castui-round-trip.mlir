// PASS: canonicalize
// mismatch: An unsigned round trip through a narrower type is folded away.
// Pass: canonicalize. Pattern: IndexCastUIOfIndexCastUI. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<1xindex>, %arg1: memref<1xi32>) {
    %c0 = arith.constant 0 : index
    %0 = memref.load %arg0[%c0] : memref<1xindex>
    %1 = arith.index_castui %0 : index to i8
    %2 = arith.index_castui %1 : i8 to index
    %3 = arith.index_cast %2 : index to i32
    memref.store %3, %arg1[%c0] : memref<1xi32>
    return
  }
  memref.global "private" @input : memref<1xindex> = dense<-2147483648>
  memref.global "private" @output1 : memref<1xi32> = dense<0>
  func.func @main() {
    %0 = memref.get_global @input : memref<1xindex>
    %1 = memref.get_global @output1 : memref<1xi32>
    call @kernel(%0, %1) : (memref<1xindex>, memref<1xi32>) -> ()
    %c0 = arith.constant 0 : index
    %2 = memref.load %1[%c0] : memref<1xi32>
    vector.print %2 : i32
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' | mlir-opt -expand-strided-metadata -lower-affine -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}0{{$}}
// CHECK-NOT: {{.}}
