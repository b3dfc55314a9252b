!in_i32 = memref<16x2xi32>
!out_i32 = memref<16x2xi32>
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8, Int16, Float16, StorageBuffer8BitAccess, StorageBuffer16BitAccess, Int64, Float64, Int64Atomics, VariablePointers, GroupNonUniform, GroupNonUniformVote, GroupNonUniformArithmetic, GroupNonUniformBallot, GroupNonUniformShuffle, GroupNonUniformShuffleRelative, SignedZeroInfNanPreserve, RoundingModeRTE], [SPV_KHR_storage_buffer_storage_class, SPV_KHR_8bit_storage, SPV_KHR_16bit_storage, SPV_KHR_variable_pointers, SPV_KHR_float_controls]>, #spirv.resource_limits<subgroup_size = 8>>, vksmith.passes = ["canonicalize", "round-trip"]} {
  gpu.module @module1 {
    gpu.func @kernel(%in_i32: !in_i32, %out_i32: !out_i32) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [16, 1, 1]>} {
      %v0 = gpu.thread_id x
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %v1 = memref.load %in_i32[%v0, %c0] : !in_i32
      %v2 = arith.trunci %v1 : i32 to i1
      %v3 = vector.broadcast %v2 : i1 to vector<1xi1>
      %v4 = arith.index_cast %v3 : vector<1xi1> to vector<1xindex>
      %v5 = memref.load %in_i32[%v0, %c1] : !in_i32
      %v6 = vector.extract %v4[0] : index from vector<1xindex>
      %v7 = arith.index_cast %v6 : index to i32
      memref.store %v7, %out_i32[%v0, %c0] : !out_i32
      memref.store %v5, %out_i32[%v0, %c1] : !out_i32
      gpu.return
    }
  }
  func.func @main() {
    %n1 = arith.constant 1 : index
    %n16 = arith.constant 16 : index
    %in_i32 = memref.get_global @in_i32 : memref<16x2xi32>
    %out_i32 = memref.get_global @out_i32 : memref<16x2xi32>
    gpu.launch_func @module1::@kernel blocks in (%n1, %n1, %n1) threads in (%n16, %n1, %n1) args(%in_i32 : !in_i32, %out_i32 : !out_i32)
    %out_i32_unranked = memref.cast %out_i32 : memref<16x2xi32> to memref<*xi32>
    func.call @printMemrefI32(%out_i32_unranked) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
  memref.global "private" @in_i32 : memref<16x2xi32> = dense<[[0, 68335], [0, 102], [-1, 1268078567], [-1, 1454497869], [-1, 1273121506], [-1, -2047], [-1, 1266670937], [0, 1791781999], [-1, 63], [0, 321818314], [-1, 1055094694], [0, 5], [0, 3], [-1, 0], [0, -2], [0, 1415845788]]>
  memref.global "private" @out_i32 : memref<16x2xi32> = dense<-91>
}
