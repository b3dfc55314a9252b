// PASS: math-expand-ops
// mismatch: `asinh` cancels or overflows for large operands.
// Pass: math-expand-ops. Pattern: math.asinh::rewrite. Shown by: IR.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<4x1xf64>, %arg1: memref<4x10xf64>) kernel attributes {known_block_size = array<i32: 4, 1, 1>} {
      %thread_id_x = gpu.thread_id  x
      %c1 = arith.constant 1 : index
      %c0 = arith.constant 0 : index
      %0 = memref.load %arg0[%thread_id_x, %c0] : memref<4x1xf64>
      %1 = math.asinh %0 : f64
      memref.store %1, %arg1[%thread_id_x, %c1] : memref<4x10xf64>
      gpu.return
    }
  }
  func.func @main() {
    %c32_i32 = arith.constant 32 : i32
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @in_f64 : memref<4x1xf64>
    %1 = memref.get_global @out_f64 : memref<4x10xf64>
    %2 = memref.get_global @kernel_width : memref<index>
    %3 = memref.load %2[] : memref<index>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%3, %c1, %c1)  dynamic_shared_memory_size %c32_i32 args(%0 : memref<4x1xf64>, %1 : memref<4x10xf64>)
    %cast = memref.cast %1 : memref<4x10xf64> to memref<*xf64>
    call @printMemrefF64(%cast) : (memref<*xf64>) -> ()
    return
  }
  func.func private @printMemrefF64(memref<*xf64>)
  memref.global "private" @in_f64 : memref<4x1xf64> = dense<[[0.000000e+00], [0.000000e+00], [0.000000e+00], [-255.99999999999997]]>
  memref.global "private" @out_f64 : memref<4x10xf64> = dense<0.000000e+00>
  memref.global "private" @kernel_width : memref<index> = dense<4>
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(math-expand-ops)' | FileCheck %s
// CHECK-NOT: {{.*}} = arith.mulf {{.*}}, {{.*}} : f64
