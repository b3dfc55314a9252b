// Stock MLIR: `arith.truncf` to an 8-bit float has `FConvert` give an integer.
// Verdict: invalid-spirv. In MLIR: 22.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8], []>, api=Vulkan, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @test(%arg0: memref<1xf32>, %arg1: memref<1xf32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %0 = memref.load %arg0[%c0] : memref<1xf32>
      %1 = arith.truncf %0 to_nearest_even : f32 to f8E5M2
      %2 = arith.extf %1 : f8E5M2 to f32
      memref.store %2, %arg1[%c0] : memref<1xf32>
      gpu.return
    }
  }
  memref.global "private" @input : memref<1xf32> = dense<0.000000e+00>
  memref.global "private" @output : memref<1xf32> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input : memref<1xf32>
    %1 = memref.get_global @output : memref<1xf32>
    gpu.launch_func  @kernels::@test blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xf32>, %1 : memref<1xf32>)
    return
  }
}
