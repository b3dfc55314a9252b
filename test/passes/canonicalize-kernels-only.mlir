// Upstream's canonicalizer crashes on this comparison. Our lowering has replaced it by then, and
// the canonicalizer does not see the module as it was written.
// RUN: vksmith compile %s --device=reference --passes=canonicalize -o - | spirv-dis | FileCheck %s
// CHECK: %[[ZERO:[a-z_0-9]+]] = OpConstant %uint 0
// CHECK-NOT: OpConvertSToF
// CHECK: OpStore %{{.*}} %[[ZERO]]
gpu.module @kernels {
  gpu.func @k(%data: memref<i32>) kernel {
    %six = arith.constant 6.0 : f32
    %x = memref.load %data[] : memref<i32>
    %real = arith.sitofp %x : i32 to f32
    %never = arith.cmpf false, %real, %six : f32
    %result = arith.extui %never : i1 to i32
    memref.store %result, %data[] : memref<i32>
    gpu.return
  }
}
