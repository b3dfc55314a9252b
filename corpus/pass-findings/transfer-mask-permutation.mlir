// PASS: convert-vector-to-scf
// mismatch: A permuted transfer indexes its mask in the wrong order.
// Pass: convert-vector-to-scf. Shown by: IR.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1x3xf32>, %arg1: memref<1xf32>) kernel {
      %c0 = arith.constant 0 : index
      %cst = arith.constant 1.000000e+00 : f32
      %cst_0 = arith.constant dense<[[true], [true], [false]]> : vector<3x1xi1>
      %subview = memref.subview %arg0[%c0, 0] [1, 3] [1, 1] : memref<1x3xf32> to memref<3xf32, strided<[1], offset: ?>>
      %expand_shape = memref.expand_shape %subview [[0, 1, 2]] output_shape [3, 1, 1] : memref<3xf32, strided<[1], offset: ?>> into memref<3x1x1xf32, strided<[1, 1, 1], offset: ?>>
      %0 = vector.transfer_read %expand_shape[%c0, %c0, %c0], %cst, %cst_0 {permutation_map = affine_map<(d0, d1, d2) -> (d2, d0)>} : memref<3x1x1xf32, strided<[1, 1, 1], offset: ?>>, vector<1x3xf32>
      %1 = vector.extract %0[0, 0] : f32 from vector<1x3xf32>
      memref.store %1, %arg1[%c0] : memref<1xf32>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1x3xf32> = dense<0.000000e+00>
  memref.global "private" @output2 : memref<1xf32> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1x3xf32>
    %1 = memref.get_global @output2 : memref<1xf32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1x3xf32>, %1 : memref<1xf32>)
    %cast = memref.cast %1 : memref<1xf32> to memref<*xf32>
    call @printMemrefF32(%cast) : (memref<*xf32>) -> ()
    %cast_0 = memref.cast %0 : memref<1x3xf32> to memref<*xf32>
    call @printMemrefF32(%cast_0) : (memref<*xf32>) -> ()
    return
  }
  func.func private @printMemrefF32(memref<*xf32>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-scf)' | FileCheck %s
// CHECK-NOT: {{.*}} = scf.for {{.*}} = {{.*}} to {{.*}} step {{.*}} iter_args({{.*}} = {{.*}}) -> (vector<3xf32>) {
