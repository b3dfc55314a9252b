// Stock MLIR: `arith.extf` of an 8-bit float gives `FConvert` an integer.
// Verdict: invalid-spirv. In MLIR: 22.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8], []>, api=Vulkan, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @test(%arg0: memref<1xf32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c0_i8 = arith.constant 0 : i8
      %0 = arith.bitcast %c0_i8 : i8 to f8E5M2
      %1 = arith.extf %0 : f8E5M2 to f32
      memref.store %1, %arg0[%c0] : memref<1xf32>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xf32> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1xf32>
    gpu.launch_func  @kernels::@test blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xf32>)
    return
  }
}
