module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.4, [Shader], []>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<24x1xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @out_i32 : memref<24x1xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<24x1xi32>)
    %cast = memref.cast %0 : memref<24x1xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
  memref.global "private" @out_i32 : memref<24x1xi32> = dense<0>
}

// RUN: mlir-opt-22 %s --pass-pipeline='builtin.module(test-convert-to-spirv{convert-gpu-modules=true nest-in-gpu-module=false run-signature-conversion=false run-vector-unrolling=false},spirv.module(spirv-lower-abi-attrs,spirv-update-vce))' | sed -n '/^  spirv.module/,/^  }/p' | mlir-translate-22 --no-implicit-module --serialize-spirv | spirv-val --target-env vulkan1.3 - 2>&1 | FileCheck %s --allow-empty
// CHECK-NOT: error
