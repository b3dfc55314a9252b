// Stock MLIR: `vector.load` and `store` bitcast a logical pointer.
// Verdict: invalid-spirv. In MLIR: 19, 20, 21, 22.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1x16xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c11 = arith.constant 11 : index
      %0 = vector.load %arg0[%c0, %c0] : memref<1x16xi32>, vector<4xi32>
      %1 = vector.extract %0[3] : i32 from vector<4xi32>
      memref.store %1, %arg0[%c0, %c11] : memref<1x16xi32>
      gpu.return
    }
  }
  memref.global "private" @output1 : memref<1x16xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output1 : memref<1x16xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1x16xi32>)
    %cast = memref.cast %0 : memref<1x16xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}
