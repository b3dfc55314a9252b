// Stock MLIR: `arith.truncf` to bf16 does not round.
// Verdict: mismatch. In MLIR: 22.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @test(%arg0: memref<1xf32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %cst = arith.constant 2.0390625 : f32
      %0 = arith.truncf %cst to_nearest_even : f32 to bf16
      %1 = arith.extf %0 : bf16 to f32
      memref.store %1, %arg0[%c0] : memref<1xf32>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xf32> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1xf32>
    gpu.launch_func  @kernels::@test blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xf32>)
    vector.print str "observed\0A"
    %c0 = arith.constant 0 : index
    %1 = memref.load %0[%c0] : memref<1xf32>
    vector.print %1 : f32
    return
  }
}
