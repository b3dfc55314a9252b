module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
  gpu.module @module1 {
    gpu.func @kernel() kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  
    return
  }
}

// RUN: vksmith check --compiler='kill -SEGV $$' %s | FileCheck %s
// CHECK: : pass:
