// PASS: scf-for-loop-peeling
// mismatch: A loop of zero iterations gets one.
// Pass: scf-for-loop-peeling. Pattern: ForLoopPeelingPattern. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<1xi64>) {
    %c0 = arith.constant 0 : index
    %c0_i64 = arith.constant 0 : i64
    %c2 = arith.constant 2 : index
    %c-1 = arith.constant -1 : index
    scf.for %arg1 = %c0 to %c-1 step %c2 {
      memref.store %c0_i64, %arg0[%c0] : memref<1xi64>
    }
    return
  }
  memref.global "private" @output : memref<1xi64> = dense<-91>
  func.func @main() {
    %0 = memref.get_global @output : memref<1xi64>
    call @kernel(%0) : (memref<1xi64>) -> ()
    %c0 = arith.constant 0 : index
    %1 = memref.load %0[%c0] : memref<1xi64>
    vector.print %1 : i64
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-for-loop-peeling)' | mlir-opt -lower-affine -convert-scf-to-cf -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}-91{{$}}
// CHECK-NOT: {{.}}
