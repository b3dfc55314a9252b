// PASS: int-range-optimizations
// mismatch: The range of `ceildivsi` of the least integer has the wrong sign.
// Pass: int-range-optimizations. Pattern: MaterializeKnownConstantValues. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<1xi8>) {
    %c0 = arith.constant 0 : index
    %c31_i8 = arith.constant 31 : i8
    %c-128_i8 = arith.constant -128 : i8
    %0 = arith.ceildivsi %c-128_i8, %c31_i8 : i8
    memref.store %0, %arg0[%c0] : memref<1xi8>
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

// RUN: mlir-opt %s --pass-pipeline='builtin.module(int-range-optimizations)' | mlir-opt -expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}-4{{$}}
// CHECK-NOT: {{.}}
