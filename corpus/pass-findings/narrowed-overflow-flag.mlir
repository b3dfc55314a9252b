// PASS: arith-int-range-narrowing{int-bitwidths-supported=8}
// mismatch: `nsw` is kept at a width in which the result fits only as unsigned.
// Pass: arith-int-range-narrowing. Pattern: NarrowElementwise. Shown by: IR.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi16>, %arg1: memref<1xi32>) kernel {
      %c0 = arith.constant 0 : index
      %c0_i16 = arith.constant 0 : i16
      %c12_i16 = arith.constant 12 : i16
      %0 = memref.load %arg0[%c0] : memref<1xi16>
      %1 = arith.shrui %0, %c12_i16 : i16
      %2 = arith.muli %1, %1 overflow<nsw> : i16
      %3 = arith.cmpi ule, %2, %c0_i16 : i16
      %4 = arith.extui %3 : i1 to i32
      memref.store %4, %arg1[%c0] : memref<1xi32>
      gpu.return
    }
  }
  memref.global "private" @input : memref<1xi16> = dense<-3>
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input : memref<1xi16>
    %1 = memref.get_global @output : memref<1xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi16>, %1 : memref<1xi32>)
    %cast = memref.cast %1 : memref<1xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-int-range-narrowing{int-bitwidths-supported=8})' | FileCheck %s
// CHECK-NOT: {{.*}} = arith.muli {{.*}}, {{.*}} overflow<nsw> : i8
