// Stock MLIR: With 8-bit storage but no Int8, a word is stored through a byte pointer.
// Verdict: invalid-spirv. In MLIR: 19, 20, 21, 22.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader, StorageBuffer8BitAccess], [SPV_KHR_8bit_storage, SPV_KHR_variable_pointers]>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi8>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c-1_i8 = arith.constant -1 : i8
      memref.store %c-1_i8, %arg0[%c0] : memref<1xi8>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xi8> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1xi8>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi8>)
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %1 = memref.load %0[%arg0] : memref<1xi8>
      vector.print %1 : i8
    }
    return
  }
}
