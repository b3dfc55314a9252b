// A program's target is a ceiling on the version and the features.
// DEFINE: %{spirv} = vksmith compile - --device=reference -o -
// RUN: %{spirv} < %s | spirv-dis | FileCheck %s --implicit-check-not='OpCapability {{[^M]}}'
// CHECK: Version: 1.0
// CHECK: OpCapability Shader

// RUN: sed 's/v1.0, .Shader/v1.3, [Shader, Int8/' %s | %{spirv} | spirv-dis \
// RUN:   | FileCheck %s --check-prefix RAISED
// RAISED: Version: 1.3
// RAISED: OpCapability Int8

// It grants nothing that the device lacks.
// RUN: sed 's/v1.0, .Shader/v1.3, [Shader, Int8/' %s | %{spirv} --without=int8 | spirv-dis \
// RUN:   | not grep Int8

// RUN: sed 's/i8/i64/g' %s | exits 77 %{spirv} | FileCheck %s --check-prefix WIDE
// WIDE: the type 'i64' needs the feature int64
module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @k(%data: memref<i8>) kernel {
      %x = memref.load %data[] : memref<i8>
      %square = arith.muli %x, %x : i8
      memref.store %square, %data[] : memref<i8>
      gpu.return
    }
  }
}
