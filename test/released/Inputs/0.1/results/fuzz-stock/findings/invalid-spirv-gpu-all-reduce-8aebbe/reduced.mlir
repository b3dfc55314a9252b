module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader, Float64, GroupNonUniformArithmetic], []>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xf64>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %cst = arith.constant 2.500000e-01 : f64
      %0 = gpu.all_reduce  maximumf %cst {
      } : (f64) -> f64
      memref.store %0, %arg0[%c0] : memref<1xf64>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xf64> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1xf64>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xf64>)
    %cast = memref.cast %0 : memref<1xf64> to memref<*xf64>
    call @printMemrefF64(%cast) : (memref<*xf64>) -> ()
    return
  }
  func.func private @printMemrefF64(memref<*xf64>)
}

// RUN: mlir-opt-22 %s --pass-pipeline='builtin.module(test-convert-to-spirv{convert-gpu-modules=true nest-in-gpu-module=false run-signature-conversion=false run-vector-unrolling=false},spirv.module(spirv-lower-abi-attrs,spirv-update-vce))' | sed -n '/^  spirv.module/,/^  }/p' | mlir-translate-22 --no-implicit-module --serialize-spirv | spirv-val --target-env vulkan1.3 - 2>&1 | FileCheck %s --allow-empty
// CHECK-NOT: error
