// PASS: test-loop-unrolling{unroll-factor=3}
// mismatch: The unrolled step overflows.
// Pass: test-loop-unrolling. Shown by: IR.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi64>, %arg1: memref<1xi64>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c6347436286205233131_i64 = arith.constant 6347436286205233131 : i64
      %c-4902320301624449426_i64 = arith.constant -4902320301624449426 : i64
      %c6148914691236517203_i64 = arith.constant 6148914691236517203 : i64
      %0 = memref.load %arg0[%c0] : memref<1xi64>
      scf.for %arg2 = %0 to %c-4902320301624449426_i64 step %c6148914691236517203_i64  : i64 {
        memref.store %c6347436286205233131_i64, %arg1[%c0] : memref<1xi64>
      }
      gpu.return
    }
  }
  memref.global "private" @input1 : memref<1xi64> = dense<0>
  memref.global "private" @output : memref<1xi64> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input1 : memref<1xi64>
    %1 = memref.get_global @output : memref<1xi64>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi64>, %1 : memref<1xi64>)
    %cast = memref.cast %1 : memref<1xi64> to memref<*xi64>
    call @printMemrefI64(%cast) : (memref<*xi64>) -> ()
    return
  }
  func.func private @printMemrefI64(memref<*xi64>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(test-loop-unrolling{unroll-factor=3})' | FileCheck %s
// CHECK-NOT: {{.*}} = arith.divui {{.*}}, {{.*}} : i64
