!in_f32 = memref<16x2xf32>
!in_i32 = memref<16x1xi32>
!out_f32 = memref<16x1xf32>
!out_i32 = memref<16x1xi32>
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8, Int16, Float16, StorageBuffer8BitAccess, StorageBuffer16BitAccess, Int64, Float64, Int64Atomics, VariablePointers, GroupNonUniform, GroupNonUniformArithmetic, GroupNonUniformBallot, GroupNonUniformShuffle, GroupNonUniformShuffleRelative, RoundingModeRTE], [SPV_KHR_storage_buffer_storage_class, SPV_KHR_8bit_storage, SPV_KHR_16bit_storage, SPV_KHR_variable_pointers, SPV_KHR_float_controls]>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @module1 {
    gpu.func @kernel(%in_f32: !in_f32, %in_i32: !in_i32, %out_f32: !out_f32, %out_i32: !out_i32) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1]>} {
      %v0 = gpu.thread_id x
      %v1 = gpu.block_id y
      %c8 = arith.constant 8 : index
      %v2 = arith.muli %v1, %c8 : index
      %v3 = arith.addi %v2, %v0 : index
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %v4 = memref.load %in_f32[%v3, %c0] : !in_f32
      %v5 = memref.load %in_f32[%v3, %c1] : !in_f32
      %v6 = math.powf %v4, %v5 : f32
      %v7 = memref.load %in_i32[%v3, %c0] : !in_i32
      memref.store %v6, %out_f32[%v3, %c0] : !out_f32
      memref.store %v7, %out_i32[%v3, %c0] : !out_i32
      gpu.return
    }
  }
  func.func @main() {
    %n1 = arith.constant 1 : index
    %n2 = arith.constant 2 : index
    %n8 = arith.constant 8 : index
    %in_f32 = memref.get_global @in_f32 : memref<16x2xf32>
    %in_i32 = memref.get_global @in_i32 : memref<16x1xi32>
    %out_f32 = memref.get_global @out_f32 : memref<16x1xf32>
    %out_i32 = memref.get_global @out_i32 : memref<16x1xi32>
    gpu.launch_func @module1::@kernel blocks in (%n1, %n2, %n1) threads in (%n8, %n1, %n1) args(%in_f32 : !in_f32, %in_i32 : !in_i32, %out_f32 : !out_f32, %out_i32 : !out_i32)
    %out_f32_unranked = memref.cast %out_f32 : memref<16x1xf32> to memref<*xf32>
    func.call @printMemrefF32(%out_f32_unranked) : (memref<*xf32>) -> ()
    %out_i32_unranked = memref.cast %out_i32 : memref<16x1xi32> to memref<*xi32>
    func.call @printMemrefI32(%out_i32_unranked) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefF32(memref<*xf32>)
  func.func private @printMemrefI32(memref<*xi32>)
  memref.global "private" @in_f32 : memref<16x2xf32> = dense<[[-3.443659, -4.0], [1.4653301, 1.3739723], [0.0, 2.0], [1.75, -0.0027861602], [0.9439814, 0.012236301], [1.8993676, 1.0], [1.6017619, -0.5], [0.0, 1.0], [0.0, 0.0], [-0.25, 3.0], [0.3235802, -1.5310272], [0.37272575, -2.6101236], [0.7469426, 1.0], [-1.4569473, 2.0], [-0.9311443, -3.0], [0.5231831, -3.0]]>
  memref.global "private" @in_i32 : memref<16x1xi32> = dense<[[-1521889260], [-32768], [790573930], [808155341], [1053070628], [2147483646], [2], [8191], [-128], [134217727], [-1936361288], [-2147483648], [524288], [1], [2], [1025]]>
  memref.global "private" @out_f32 : memref<16x1xf32> = dense<-7.0>
  memref.global "private" @out_i32 : memref<16x1xi32> = dense<-91>
}
