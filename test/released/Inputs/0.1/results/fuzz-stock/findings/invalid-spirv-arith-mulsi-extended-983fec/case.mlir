!in_i32 = memref<13x8xi32>
!out_i32 = memref<13x8xi32>
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8, Int16, Float16, StorageBuffer8BitAccess, StorageBuffer16BitAccess, Int64, Float64, Int64Atomics, GroupNonUniform, GroupNonUniformVote, GroupNonUniformArithmetic, GroupNonUniformBallot, GroupNonUniformShuffle, GroupNonUniformShuffleRelative, SignedZeroInfNanPreserve], [SPV_KHR_storage_buffer_storage_class, SPV_KHR_8bit_storage, SPV_KHR_16bit_storage, SPV_KHR_float_controls]>, #spirv.resource_limits<subgroup_size = 8>>, vksmith.passes = ["canonicalize", "spirv-webgpu-prepare", "unroll-vectors"]} {
  gpu.module @module1 {
    gpu.func @kernel(%in_i32: !in_i32, %out_i32: !out_i32) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [13, 1, 1]>} {
      %v0 = gpu.thread_id x
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %c3 = arith.constant 3 : index
      %c4 = arith.constant 4 : index
      %c5 = arith.constant 5 : index
      %c6 = arith.constant 6 : index
      %c7 = arith.constant 7 : index
      %v1 = memref.load %in_i32[%v0, %c0] : !in_i32
      %v2 = arith.trunci %v1 : i32 to i1
      %v3 = index.castu %v2 : i1 to index
      %v4 = memref.load %in_i32[%v0, %c1] : !in_i32
      %v5 = arith.trunci %v4 : i32 to i1
      %v6 = memref.load %in_i32[%v0, %c2] : !in_i32
      %v7 = arith.trunci %v6 : i32 to i1
      %v8 = memref.load %in_i32[%v0, %c3] : !in_i32
      %v9 = arith.trunci %v8 : i32 to i1
      %v10 = vector.from_elements %v5, %v7, %v9 : vector<3xi1>
      %v11 = memref.load %in_i32[%v0, %c4] : !in_i32
      %v12 = arith.trunci %v11 : i32 to i1
      %v13 = memref.load %in_i32[%v0, %c5] : !in_i32
      %v14 = arith.trunci %v13 : i32 to i1
      %v15 = memref.load %in_i32[%v0, %c6] : !in_i32
      %v16 = arith.trunci %v15 : i32 to i1
      %v17 = vector.from_elements %v12, %v14, %v16 : vector<3xi1>
      %v18, %v19 = arith.mulsi_extended %v10, %v17 : vector<3xi1>
      %v20 = memref.load %in_i32[%v0, %c7] : !in_i32
      %v21 = arith.index_cast %v3 : index to i32
      memref.store %v21, %out_i32[%v0, %c0] : !out_i32
      %v22 = vector.extract %v18[0] : i1 from vector<3xi1>
      %v23 = arith.extui %v22 : i1 to i32
      memref.store %v23, %out_i32[%v0, %c1] : !out_i32
      %v24 = vector.extract %v18[1] : i1 from vector<3xi1>
      %v25 = arith.extui %v24 : i1 to i32
      memref.store %v25, %out_i32[%v0, %c2] : !out_i32
      %v26 = vector.extract %v18[2] : i1 from vector<3xi1>
      %v27 = arith.extui %v26 : i1 to i32
      memref.store %v27, %out_i32[%v0, %c3] : !out_i32
      %v28 = vector.extract %v19[0] : i1 from vector<3xi1>
      %v29 = arith.extsi %v28 : i1 to i32
      memref.store %v29, %out_i32[%v0, %c4] : !out_i32
      %v30 = vector.extract %v19[1] : i1 from vector<3xi1>
      %v31 = arith.extsi %v30 : i1 to i32
      memref.store %v31, %out_i32[%v0, %c5] : !out_i32
      %v32 = vector.extract %v19[2] : i1 from vector<3xi1>
      %v33 = arith.extui %v32 : i1 to i32
      memref.store %v33, %out_i32[%v0, %c6] : !out_i32
      memref.store %v20, %out_i32[%v0, %c7] : !out_i32
      gpu.return
    }
  }
  func.func @main() {
    %n1 = arith.constant 1 : index
    %n13 = arith.constant 13 : index
    %in_i32 = memref.get_global @in_i32 : memref<13x8xi32>
    %out_i32 = memref.get_global @out_i32 : memref<13x8xi32>
    gpu.launch_func @module1::@kernel blocks in (%n1, %n1, %n1) threads in (%n13, %n1, %n1) args(%in_i32 : !in_i32, %out_i32 : !out_i32)
    %out_i32_unranked = memref.cast %out_i32 : memref<13x8xi32> to memref<*xi32>
    func.call @printMemrefI32(%out_i32_unranked) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
  memref.global "private" @in_i32 : memref<13x8xi32> = dense<"0x00000000FFFFFFFF0000000000000000FFFFFFFF0000000000000000FEFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF1FFFFFFFFFFFFFFFFFFFFFFFFF0000000000000000FFFFFFFFFFFFFFFFE06608530000000000000000FFFFFFFFFFFFFFFF00000000FFFFFFFFFFFFFFFF05000000FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF00000000FFFFFFFFFFFFFFFFF635FEB6FFFFFFFF0000000000000000FFFFFFFFFFFFFFFF000000000000000004000000FFFFFFFF00000000FFFFFFFFFFFFFFFFFFFFFFFF0000000000000000124D1705FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF00000000FFFFFFFFFFFFFFFF01000100FFFFFFFF00000000FFFFFFFF000000000000000000000000FFFFFFFF090000000000000000000000FFFFFFFF0000000000000000FFFFFFFF000000007856B21CFFFFFFFFFFFFFFFF0000000000000000FFFFFFFFFFFFFFFF00000000169C21AAFFFFFFFF0000000000000000FFFFFFFF00000000FFFFFFFF00000000AB433B0100000000FFFFFFFFFFFFFFFF00000000FFFFFFFF00000000FFFFFFFF06000000">
  memref.global "private" @out_i32 : memref<13x8xi32> = dense<-91>
}
