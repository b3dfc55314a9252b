// RADV 25, for navi21 and navi31: a dynamic insert and extract on a vector of booleans takes an operand that is not a lane mask.
// Verdict: driver-crash. Pipeline: vksmith.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.1, [Shader], []>, #spirv.resource_limits<>>, vksmith.spirv_forms = ["vectors.dynamic-lanes"], vksmith.spirv_seed = 479717467 : i32} {
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1xi32>
    gpu.launch_func  @main_kernel::@main_kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi32>)
    return
  }
  gpu.module @main_kernel {
    gpu.func @main_kernel(%arg0: memref<1xi32>) kernel {
      %c0 = arith.constant 0 : index
      %true = arith.constant true
      %0 = arith.extsi %true : i1 to i32
      memref.store %0, %arg0[%c0] : memref<1xi32>
      gpu.return
    }
  }
}
