!in_i32 = memref<24x1xi32>
!out_i32 = memref<24x1xi32>
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.4, [Shader, Int64, Float64, Int64Atomics, VariablePointers, GroupNonUniform, GroupNonUniformVote, GroupNonUniformArithmetic, GroupNonUniformBallot, GroupNonUniformShuffle, GroupNonUniformShuffleRelative, SignedZeroInfNanPreserve, RoundingModeRTE], [SPV_KHR_storage_buffer_storage_class, SPV_KHR_variable_pointers, SPV_KHR_float_controls]>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @module1 {
    gpu.func @kernel(%in_i32: !in_i32, %out_i32: !out_i32) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [3, 4, 1]>} {
      %v0 = gpu.thread_id y
      %v1 = gpu.thread_id x
      %c3 = arith.constant 3 : index
      %v2 = arith.muli %v0, %c3 : index
      %v3 = arith.addi %v2, %v1 : index
      %v4 = gpu.block_id x
      %c12 = arith.constant 12 : index
      %v5 = arith.muli %v4, %c12 : index
      %v6 = arith.addi %v5, %v3 : index
      %c0 = arith.constant 0 : index
      %v7 = memref.load %in_i32[%v6, %c0] : !in_i32
      memref.store %v7, %out_i32[%v6, %c0] : !out_i32
      gpu.return
    }
  }
  func.func @main() {
    %n1 = arith.constant 1 : index
    %n2 = arith.constant 2 : index
    %n3 = arith.constant 3 : index
    %n4 = arith.constant 4 : index
    %in_i32 = memref.get_global @in_i32 : memref<24x1xi32>
    %out_i32 = memref.get_global @out_i32 : memref<24x1xi32>
    gpu.launch_func @module1::@kernel blocks in (%n2, %n1, %n1) threads in (%n3, %n4, %n1) args(%in_i32 : !in_i32, %out_i32 : !out_i32)
    %out_i32_unranked = memref.cast %out_i32 : memref<24x1xi32> to memref<*xi32>
    func.call @printMemrefI32(%out_i32_unranked) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
  memref.global "private" @in_i32 : memref<24x1xi32> = dense<[[26], [1431143457], [1272061496], [-5], [-967867777], [7061], [131072], [2147483646], [4194304], [63], [-2147483648], [-1], [-2147483648], [134217728], [826546432], [1], [-5], [131073], [-3], [707649551], [6], [1373255166], [-255], [1303089]]>
  memref.global "private" @out_i32 : memref<24x1xi32> = dense<-91>
}
