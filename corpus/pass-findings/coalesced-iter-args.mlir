// PASS: affine-loop-coalescing
// mismatch: Coalesced loops confuse the outer loop's values with the inner one's.
// Pass: affine-loop-coalescing. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<1xi8>) {
    %c0 = arith.constant 0 : index
    %c2_i8 = arith.constant 2 : i8
    %c4_i8 = arith.constant 4 : i8
    %c19_i8 = arith.constant 19 : i8
    %c0_i8 = arith.constant 0 : i8
    %c5_i8 = arith.constant 5 : i8
    %c30_i8 = arith.constant 30 : i8
    %c3_i8 = arith.constant 3 : i8
    %c-1_i8 = arith.constant -1 : i8
    %0:2 = scf.for unsigned %arg1 = %c2_i8 to %c19_i8 step %c4_i8 iter_args(%arg2 = %c-1_i8, %arg3 = %c3_i8) -> (i8, i8)  : i8 {
      %1:2 = scf.for %arg4 = %c0_i8 to %c30_i8 step %c5_i8 iter_args(%arg5 = %arg2, %arg6 = %arg3) -> (i8, i8)  : i8 {
        scf.yield %arg1, %arg2 : i8, i8
      }
      scf.yield %1#0, %1#1 : i8, i8
    }
    memref.store %0#1, %arg0[%c0] : memref<1xi8>
    return
  }
  memref.global "private" @output : memref<1xi8> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1xi8>
    call @kernel(%0) : (memref<1xi8>) -> ()
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %1 = memref.load %0[%arg0] : memref<1xi8>
      vector.print %1 : i8
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing),gpu.module(func.func(affine-loop-coalescing)))' | mlir-opt -expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}14{{$}}
// CHECK-NOT: {{.}}
