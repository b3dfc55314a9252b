// PASS: fold-memref-alias-ops
// mismatch: A masked access is moved to the view's source, whose last dimension it overruns.
// Pass: fold-memref-alias-ops. Pattern: LoadOpOfCollapseShapeOpFolder. Shown by: IR.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
      %c0 = arith.constant 0 : index
      %cst = arith.constant dense<[true, true, true, true, false, false, false, false, false, false, false, false, false, false, false, false]> : vector<16xi1>
      %cst_0 = arith.constant dense<[false, true, false, true, false, true, true, true, true, true, true, true, false, true, true, false]> : vector<16xi1>
      %alloc = memref.alloc() : memref<4x4xi1>
      %collapse_shape = memref.collapse_shape %alloc [[0, 1]] : memref<4x4xi1> into memref<16xi1>
      %0 = vector.maskedload %collapse_shape[%c0], %cst_0, %cst : memref<16xi1>, vector<16xi1>, vector<16xi1> into vector<16xi1>
      %1 = vector.extract %0[0] : i1 from vector<16xi1>
      %2 = arith.extui %1 : i1 to i32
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

// RUN: mlir-opt %s --pass-pipeline='builtin.module(fold-memref-alias-ops)' | FileCheck %s
// CHECK-NOT: {{.*}} = vector.maskedload {{.*}}[{{.*}}, {{.*}}], {{.*}}, {{.*}} : memref<4x4xi1>, vector<16xi1>, vector<16xi1> into vector<16xi1>
