// NVIDIA 580: the compiler crashes on a loop that carries a comparison of i8 in a phi.
// Verdict: driver-crash. Pipeline: vksmith.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader, Int8, StorageBuffer8BitAccess], []>, #spirv.resource_limits<>>, vksmith.spirv_forms = ["spirv-opt.passes"], vksmith.spirv_seed = 360064163 : i32} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi1>, %arg1: memref<1xi32>) kernel {
      %c0 = arith.constant 0 : index
      %0 = memref.load %arg0[%c0] : memref<1xi1>
      %1:2 = affine.for %arg2 = 1 to affine_map<()[s0] -> (s0 mod 5)>()[%c0] step 2 iter_args(%arg3 = %0, %arg4 = %0) -> (i1, i1) {
        affine.yield %arg4, %arg3 : i1, i1
      }
      %2 = arith.extsi %1#0 : i1 to i32
      memref.store %2, %arg1[%c0] : memref<1xi32>
      gpu.return
    }
  }
  memref.global "private" @input : memref<1xi1> = dense<false>
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input : memref<1xi1>
    %1 = memref.get_global @output : memref<1xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi1>, %1 : memref<1xi32>)
    return
  }
}
