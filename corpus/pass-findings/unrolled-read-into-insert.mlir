// PASS: convert-vector-to-scf{full-unroll=true target-rank=0}
// mismatch: An unrolled read that feeds `vector.insert` is inserted in the wrong place.
// Pass: convert-vector-to-scf. Pattern: UnrollTransferReadConversion. Shown by: IR.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1x16xi32>) kernel {
      %true = arith.constant true
      %c0 = arith.constant 0 : index
      %c2 = arith.constant 2 : index
      %cst = arith.constant dense<[[[true, true, false, false]], [[true, true, false, true]], [[false, true, true, false]]]> : vector<3x1x4xi1>
      %alloca = memref.alloca() : memref<1x4xi1>
      %collapse_shape = memref.collapse_shape %alloca [[0, 1]] : memref<1x4xi1> into memref<4xi1>
      %0 = vector.transfer_read %collapse_shape[%c2], %true : memref<4xi1>, vector<4xi1>
      %1 = vector.insert %0, %cst [1, 0] : vector<4xi1> into vector<3x1x4xi1>
      %2 = arith.extui %1 : vector<3x1x4xi1> to vector<3x1x4xi32>
      %3 = vector.shape_cast %2 : vector<3x1x4xi32> to vector<12xi32>
      vector.store %3, %arg0[%c0, %c0] : memref<1x16xi32>, vector<12xi32>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1x16xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1x16xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1x16xi32>)
    %cast = memref.cast %0 : memref<1x16xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-scf{full-unroll=true target-rank=0})' | FileCheck %s
// CHECK-NOT: {{.*}} = vector.transfer_read {{.*}}[{{.*}}], {{.*}} : memref<4xi1>, vector<i1>
