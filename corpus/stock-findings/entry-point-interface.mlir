// Stock MLIR: On a target of SPIR-V 1.4 or later, the entry point does not fit the module's version.
// Verdict: invalid-spirv. In MLIR: 20, 21, 22. Not in: 19.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader], []>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<20x1xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @out_i32 : memref<20x1xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<20x1xi32>)
    %cast = memref.cast %0 : memref<20x1xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
  memref.global "private" @out_i32 : memref<20x1xi32> = dense<0>
}
