// PASS: canonicalize
// mismatch: Two truncations are merged, and the flags of the second then cover the first.
// Pass: canonicalize. Pattern: arith.trunci::fold. Shown by: IR.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi32>, %arg1: memref<1xi32>) kernel {
      %c0 = arith.constant 0 : index
      %0 = memref.load %arg0[%c0] : memref<1xi32>
      %1 = arith.trunci %0 : i32 to i16
      %2 = arith.trunci %1 overflow<nsw> : i16 to i1
      %3 = arith.extui %2 : i1 to i32
      memref.store %3, %arg1[%c0] : memref<1xi32>
      gpu.return
    }
  }
  memref.global "private" @input : memref<1xi32> = dense<-1073741824>
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input : memref<1xi32>
    %1 = memref.get_global @output : memref<1xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi32>, %1 : memref<1xi32>)
    %cast = memref.cast %1 : memref<1xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' | FileCheck %s
// CHECK-NOT: {{.*}} = arith.trunci {{.*}} overflow<nsw> : i32 to i1
