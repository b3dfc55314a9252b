// PASS: fold-memref-alias-ops
// mismatch: A masked store through a subview that drops the last dimension goes along the wrong one.
// Pass: fold-memref-alias-ops. Pattern: StoreOpOfSubViewOpFolder. Shown by: IR.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel() kernel {
      %cst = arith.constant dense<[false, true]> : vector<2xi1>
      %c0 = arith.constant 0 : index
      %alloca = memref.alloca() : memref<4x2xf32>
      %transpose = memref.transpose %alloca (d0, d1) -> (d1, d0) : memref<4x2xf32> to memref<2x4xf32, strided<[1, 2]>>
      %subview = memref.subview %transpose[0, 3] [2, 1] [1, 2] : memref<2x4xf32, strided<[1, 2]>> to memref<2xf32, strided<[1], offset: 6>>
      %cst_0 = arith.constant dense<[-4.500000e+00, -4.000000e+00]> : vector<2xf32>
      vector.maskedstore %subview[%c0], %cst, %cst_0 : memref<2xf32, strided<[1], offset: 6>>, vector<2xi1>, vector<2xf32>
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(fold-memref-alias-ops)' | FileCheck %s
// CHECK-NOT: vector.maskedstore {{.*}}[{{.*}}, {{.*}}], {{.*}}, {{.*}} : memref<2x4xf32, strided<[1, 2]>>, vector<2xi1>, vector<2xf32>
