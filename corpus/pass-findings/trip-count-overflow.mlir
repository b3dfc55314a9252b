// PASS: canonicalize
// mismatch: A loop whose bounds lie more than half the type's range apart is removed.
// Pass: canonicalize. Pattern: SimplifyTrivialLoops. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<1xi32>) {
    %c0 = arith.constant 0 : index
    %c-1_i32 = arith.constant -1 : i32
    %c-2147483648_i32 = arith.constant -2147483648 : i32
    %c477218588_i32 = arith.constant 477218588 : i32
    %c715827880_i32 = arith.constant 715827880 : i32
    scf.for %arg1 = %c-2147483648_i32 to %c715827880_i32 step %c477218588_i32  : i32 {
      memref.store %c-1_i32, %arg0[%c0] : memref<1xi32>
    }
    return
  }
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %0 = memref.get_global @output : memref<1xi32>
    call @kernel(%0) : (memref<1xi32>) -> ()
    %c0 = arith.constant 0 : index
    %1 = memref.load %0[%c0] : memref<1xi32>
    vector.print %1 : i32
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' | mlir-opt -lower-affine -convert-scf-to-cf -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}-1{{$}}
// CHECK-NOT: {{.}}
