// PASS: math-extend-to-supported-types
// mismatch: A subnormal f16 is called normal once it is extended.
// Pass: math-extend-to-supported-types. Pattern: ExtendToSupportedTypesRewritePattern. Shown by: IR.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<6x13xf16>, %arg1: memref<6x10xi32>) kernel {
      %c7 = arith.constant 7 : index
      %c4 = arith.constant 4 : index
      %thread_id_x = gpu.thread_id  x
      %0 = vector.load %arg0[%thread_id_x, %c7] : memref<6x13xf16>, vector<6xf16>
      %1 = vector.shape_cast %0 : vector<6xf16> to vector<2x3xf16>
      %2 = math.isnormal %1 : vector<2x3xf16>
      %3 = arith.extui %2 : vector<2x3xi1> to vector<2x3xi32>
      %4 = vector.shape_cast %3 : vector<2x3xi32> to vector<6xi32>
      vector.store %4, %arg1[%thread_id_x, %c4] : memref<6x10xi32>, vector<6xi32>
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @in_f16 : memref<6x13xf16>
    %1 = memref.get_global @out_i32 : memref<6x10xi32>
    %2 = memref.get_global @kernel_width : memref<index>
    %3 = memref.load %2[] : memref<index>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%3, %c1, %c1)  args(%0 : memref<6x13xf16>, %1 : memref<6x10xi32>)
    %cast = memref.cast %1 : memref<6x10xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
  memref.global "private" @in_f16 : memref<6x13xf16> = dense<[[0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00], [0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00], [0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00], [0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00], [0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00], [0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, -7.000000e+00, 1.000000e+00, -1.024000e+03, 3.662110e-04, 1.486330e+00, -2.734380e-02, 3.051760e-05, 3.775390e+00]]>
  memref.global "private" @out_i32 : memref<6x10xi32> = dense<0>
  memref.global "private" @kernel_width : memref<index> = dense<6>
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(math-extend-to-supported-types)' | FileCheck %s
// CHECK-NOT: {{.*}} = arith.extf {{.*}} fastmath<contract> : vector<2x3xf16> to vector<2x3xf32>
