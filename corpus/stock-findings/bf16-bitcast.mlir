// Stock MLIR: `arith.bitcast` of a native i16 to bf16, which is held in 32 bits, fails to verify.
// Verdict: invalid-spirv. In MLIR: 22.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int16], []>, api=Vulkan, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @test(%arg0: memref<1xf32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c0_i32 = arith.constant 0 : i32
      %0 = arith.trunci %c0_i32 : i32 to i16
      %1 = arith.bitcast %0 : i16 to bf16
      %2 = arith.extf %1 : bf16 to f32
      memref.store %2, %arg0[%c0] : memref<1xf32>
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
