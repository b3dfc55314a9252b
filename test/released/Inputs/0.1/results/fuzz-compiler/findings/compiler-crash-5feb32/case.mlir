!in_i32 = memref<32x5xi32>
!out_i32 = memref<32x5xi32>
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int64, Float64, Int64Atomics, VariablePointers, GroupNonUniform, GroupNonUniformVote, GroupNonUniformArithmetic, GroupNonUniformBallot, GroupNonUniformShuffle, GroupNonUniformShuffleRelative, GroupNonUniformClustered, SignedZeroInfNanPreserve, RoundingModeRTE, DenormPreserve], [SPV_KHR_storage_buffer_storage_class, SPV_KHR_variable_pointers, SPV_KHR_float_controls]>, #spirv.resource_limits<subgroup_size = 32>>} {
  gpu.module @module1 {
    gpu.func @kernel(%in_i32: !in_i32, %out_i32: !out_i32) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1]>} {
      %v0 = gpu.thread_id x
      %v1 = gpu.lane_id
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %c3 = arith.constant 3 : index
      %c4 = arith.constant 4 : index
      %k12 = arith.constant 32 : i32
      %v2 = memref.load %in_i32[%v1, %c0] : !in_i32
      %v3 = arith.trunci %v2 : i32 to i16
      %v4 = memref.load %in_i32[%v1, %c1] : !in_i32
      %v5 = arith.trunci %v4 : i32 to i16
      %v6 = memref.load %in_i32[%v1, %c2] : !in_i32
      %v7 = arith.trunci %v6 : i32 to i16
      %v8 = memref.load %in_i32[%v1, %c3] : !in_i32
      %v9 = arith.trunci %v8 : i32 to i16
      %v10 = vector.from_elements %v3, %v5, %v7, %v9 : vector<4xi16>
      %v11 = memref.load %in_i32[%v1, %c4] : !in_i32
      %v13, %v14 = gpu.shuffle idx %v10, %v11, %k12 : vector<4xi16>
      %v15 = arith.select %v14, %v13, %v10 : vector<4xi16>
      %v16 = vector.extract %v15[0] : i16 from vector<4xi16>
      %v17 = arith.extui %v16 : i16 to i32
      memref.store %v17, %out_i32[%v1, %c0] : !out_i32
      %v18 = vector.extract %v15[1] : i16 from vector<4xi16>
      %v19 = arith.extui %v18 : i16 to i32
      memref.store %v19, %out_i32[%v1, %c1] : !out_i32
      %v20 = vector.extract %v15[2] : i16 from vector<4xi16>
      %v21 = arith.extsi %v20 : i16 to i32
      memref.store %v21, %out_i32[%v1, %c2] : !out_i32
      %v22 = vector.extract %v15[3] : i16 from vector<4xi16>
      %v23 = arith.extui %v22 : i16 to i32
      memref.store %v23, %out_i32[%v1, %c3] : !out_i32
      %v24 = arith.extui %v14 : i1 to i32
      memref.store %v24, %out_i32[%v1, %c4] : !out_i32
      gpu.return
    }
  }
  func.func @main() {
    %n1 = arith.constant 1 : index
    %n32 = arith.constant 32 : index
    %in_i32 = memref.get_global @in_i32 : memref<32x5xi32>
    %out_i32 = memref.get_global @out_i32 : memref<32x5xi32>
    gpu.launch_func @module1::@kernel blocks in (%n1, %n1, %n1) threads in (%n32, %n1, %n1) args(%in_i32 : !in_i32, %out_i32 : !out_i32)
    %out_i32_unranked = memref.cast %out_i32 : memref<32x5xi32> to memref<*xi32>
    func.call @printMemrefI32(%out_i32_unranked) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
  memref.global "private" @in_i32 : memref<32x5xi32> = dense<"0xFEFFFFFF0080FFFF02000000BE03000001000000F8FFFFFF355D0000FF7F00000080FFFF1800000007000000C6BCFFFF00040000FE7F00000500000090B1FFFF8000000017DCFFFFFBFFFFFF020000009AECFFFF43130000E16A0000460000001600000081FFFFFF06000000B48BFFFFFDFFFFFF110000000080FFFF60ABFFFFFE7F0000FCFFFFFF16000000BAF5FFFF00200000283800002AADFFFF10000000EDFBFFFF0100000071A1FFFF0300000006000000020000000180FFFFFF0000000800000008000000000000000100000004180000010000001100000044050000562700000000000001C0FFFF0200000058F4FFFF010000008A120000D0000000180000001D00000017160000040000003D00000011000000FFFFFFFFFFFFFFFFF9010000E87E00001E0000001F00000009000000120000005EBBFFFF1A000000DE98FFFF2100000034000000070000001B000000CC5F00006095FFFF3330000001FCFFFF03000000FFFFFFFFFE7F000000400000FFFFFFFF070000007F000000FCFFFFFF0080FFFF000100001A0000000989FFFF0080FFFFFBFFFFFFFFFFFFFF140000000F000000AF9CFFFF010000001800000011000000DFFFFFFF0080FFFF812B0000030000001B00000040000000FFFFFFFFFFFFFFFF8D0700001C000000FFFFFFFFFF7F0000FE7F0000040000001D000000CEFBFFFF000000000080FFFF010000000100000000100000B53B000045ECFFFFF9FFFFFF050000000180FFFF00100000E0FFFFFF0101000005000000FF1F00000180FFFF0C000000FBFFFFFF1A00000000020000FCFFFFFF0180FFFFDD8BFFFF0300000000000000C2440000122E0000000100000400000069CCFFFFC0E4FFFFA0C1FFFFFAFFFFFF0F000000">
  memref.global "private" @out_i32 : memref<32x5xi32> = dense<-91>
}
