// PASS: int-range-optimizations
// mismatch: The range of an unsigned loop takes it to have zero iterations.
// Pass: int-range-optimizations. Pattern: MaterializeKnownConstantValues. Shown by: runner.
module {
  memref.global "private" @output : memref<1xi64> = dense<0>
  func.func @main() {
    %0 = memref.get_global @output : memref<1xi64>
    call @main_kernel(%0) : (memref<1xi64>) -> ()
    %c0 = arith.constant 0 : index
    %1 = memref.load %0[%c0] : memref<1xi64>
    vector.print %1 : i64
    return
  }
  func.func @main_kernel(%arg0: memref<1xi64>) {
    %c0 = arith.constant 0 : index
    %c0_i64 = arith.constant 0 : i64
    %c2049638230412172401_i64 = arith.constant 2049638230412172401 : i64
    %c-8022860105438136610_i64 = arith.constant -8022860105438136610 : i64
    %c6688059048853893471_i64 = arith.constant 6688059048853893471 : i64
    %0 = scf.for unsigned %arg1 = %c0_i64 to %c-8022860105438136610_i64 step %c2049638230412172401_i64 iter_args(%arg2 = %c6688059048853893471_i64) -> (i64)  : i64 {
      scf.yield %arg1 : i64
    }
    memref.store %0, %arg0[%c0] : memref<1xi64>
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(int-range-optimizations)' | mlir-opt -lower-affine -convert-scf-to-cf -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}-8198552921648689611{{$}}
// CHECK-NOT: {{.}}
