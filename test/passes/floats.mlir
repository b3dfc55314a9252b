// DEFINE: %{spirv} = vksmith compile %s --device=reference -o -
// RUN: %{spirv} | spirv-dis > %t
// RUN: FileCheck %s < %t
// RUN: grep NoContraction %t | count 2
// CHECK-DAG: OpExecutionMode %k SignedZeroInfNanPreserve 32
// CHECK-DAG: OpExecutionMode %k RoundingModeRTE 32
// CHECK-DAG: OpDecorate %[[PLAIN:[0-9]+]] NoContraction
// CHECK: OpDecorate %[[FINITE:[0-9]+]] NoContraction
// CHECK: %[[PLAIN]] = OpFMul
// CHECK: %[[FINITE]] = OpFAdd

// RUN: %{spirv} --without=specials32,nearest32,denormals32 | spirv-dis \
// RUN:   | not grep -E 'Preserve|RoundingMode'
gpu.module @kernels {
  gpu.func @k(%data: memref<f32>) kernel {
    %x = memref.load %data[] : memref<f32>
    %plain = arith.mulf %x, %x : f32
    %finite = arith.addf %plain, %x fastmath<nnan,ninf> : f32
    %fused = arith.subf %finite, %x fastmath<contract> : f32
    %moved = arith.divf %fused, %x fastmath<reassoc> : f32
    memref.store %moved, %data[] : memref<f32>
    gpu.return
  }
}
