// PASS: arith-int-range-narrowing{int-bitwidths-supported=8}
// mismatch: A shift is narrowed to a width that its amount exceeds.
// Pass: arith-int-range-narrowing. Pattern: NarrowElementwise. Shown by: IR.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi32>) kernel {
      %c0 = arith.constant 0 : index
      %c0_i16 = arith.constant 0 : i16
      %c-1_i16 = arith.constant -1 : i16
      %c15_i16 = arith.constant 15 : i16
      %0 = arith.muli %c-1_i16, %c0_i16 : i16
      %1 = arith.shrui %0, %c15_i16 : i16
      %2 = arith.extsi %1 : i16 to i32
      memref.store %2, %arg0[%c0] : memref<1xi32>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi32>)
    %cast = memref.cast %0 : memref<1xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-int-range-narrowing{int-bitwidths-supported=8})' | FileCheck %s
// CHECK-NOT: {{.*}} = arith.shrui {{.*}}, {{.*}} : i8
