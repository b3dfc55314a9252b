// PASS: test-scf-uplift-while-to-for
// mismatch: The counter's final value is one step short.
// Pass: test-scf-uplift-while-to-for. Pattern: UpliftWhileOp. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<1xindex>) {
    %c0 = arith.constant 0 : index
    %c8 = arith.constant 8 : index
    %0 = scf.while (%arg1 = %c0) : (index) -> index {
      %1 = arith.cmpi slt, %arg1, %c8 : index
      scf.condition(%1) %arg1 : index
    } do {
    ^bb0(%arg1: index):
      %1 = arith.addi %arg1, %c8 : index
      scf.yield %1 : index
    }
    memref.store %0, %arg0[%c0] : memref<1xindex>
    return
  }
  memref.global "private" @output : memref<1xindex> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1xindex>
    call @kernel(%0) : (memref<1xindex>) -> ()
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %1 = memref.load %0[%arg0] : memref<1xindex>
      vector.print %1 : index
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(test-scf-uplift-while-to-for)' | mlir-opt -expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}8{{$}}
// CHECK-NOT: {{.}}
