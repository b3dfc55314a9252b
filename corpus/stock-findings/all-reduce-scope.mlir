// Stock MLIR: `gpu.all_reduce` uses a group op at workgroup scope.
// Verdict: invalid-spirv. In MLIR: 19, 20, 21, 22.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Float16, StorageBuffer16BitAccess, GroupNonUniformArithmetic], []>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xf16>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %cst = arith.constant -1.000000e+00 : f16
      %0 = gpu.all_reduce  mul %cst {
      } : (f16) -> f16
      memref.store %0, %arg0[%c0] : memref<1xf16>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xf16> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1xf16>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xf16>)
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %1 = memref.load %0[%arg0] : memref<1xf16>
      vector.print %1 : f16
    }
    return
  }
}
