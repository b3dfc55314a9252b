// PASS: canonicalize
// mismatch: An unsigned comparison of a difference with 0 becomes one of its operands.
// Pass: canonicalize. Pattern: index.cmp::canonicalize. Shown by: runner.
module {
  memref.global "private" @input : memref<1xindex> = dense<0>
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %idx-2147483648 = index.constant -2147483648
    %0 = memref.get_global @input : memref<1xindex>
    %1 = memref.get_global @output : memref<1xi32>
    call @main_kernel(%0, %1) : (memref<1xindex>, memref<1xi32>) -> ()
    %c0 = arith.constant 0 : index
    %2 = memref.load %1[%c0] : memref<1xi32>
    vector.print %2 : i32
    return
  }
  func.func @main_kernel(%arg0: memref<1xindex>, %arg1: memref<1xi32>) {
    %idx-2147483648 = index.constant -2147483648
    %c0 = arith.constant 0 : index
    %c0_0 = arith.constant 0 : index
    %0 = memref.load %arg0[%c0_0] : memref<1xindex>
    %1 = index.sub %0, %idx-2147483648
    %2 = index.cmp ule(%c0, %1)
    %3 = arith.extui %2 : i1 to i32
    memref.store %3, %arg1[%c0_0] : memref<1xi32>
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' | mlir-opt -expand-strided-metadata -lower-affine -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}1{{$}}
// CHECK-NOT: {{.}}
