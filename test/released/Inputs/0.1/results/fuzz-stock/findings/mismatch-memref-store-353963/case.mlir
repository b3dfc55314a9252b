!in_f16 = memref<12x2xf16>
!in_i32 = memref<12x1xi32>
!out_f16 = memref<12x1xf16>
!out_i32 = memref<12x1xi32>
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int16, Int64, Float64, Int64Atomics, VariablePointers, GroupNonUniform, GroupNonUniformVote, GroupNonUniformArithmetic, GroupNonUniformBallot, GroupNonUniformShuffle, GroupNonUniformShuffleRelative, SignedZeroInfNanPreserve, RoundingModeRTE], [SPV_KHR_storage_buffer_storage_class, SPV_KHR_variable_pointers, SPV_KHR_float_controls]>, #spirv.resource_limits<subgroup_size = 8>>, vksmith.passes = ["canonicalize", "spirv-webgpu-prepare", "spirv-canonicalize-gl"]} {
  gpu.module @module1 {
    gpu.func @kernel(%in_f16: !in_f16, %in_i32: !in_i32, %out_f16: !out_f16, %out_i32: !out_i32) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 1, 1]>} {
      %v0 = gpu.thread_id x
      %v1 = gpu.block_id x
      %c4 = arith.constant 4 : index
      %v2 = arith.muli %v1, %c4 : index
      %v3 = arith.addi %v2, %v0 : index
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %v4 = memref.load %in_f16[%v3, %c0] : !in_f16
      %v5 = vector.broadcast %v4 : f16 to vector<1xf16>
      %v6 = memref.load %in_f16[%v3, %c1] : !in_f16
      %v7 = vector.broadcast %v6 : f16 to vector<1xf16>
      %v8 = arith.addf %v5, %v7 : vector<1xf16>
      %v9 = memref.load %in_i32[%v3, %c0] : !in_i32
      %v10 = vector.extract %v8[0] : f16 from vector<1xf16>
      memref.store %v10, %out_f16[%v3, %c0] : !out_f16
      memref.store %v9, %out_i32[%v3, %c0] : !out_i32
      gpu.return
    }
  }
  func.func @main() {
    %n1 = arith.constant 1 : index
    %n3 = arith.constant 3 : index
    %n4 = arith.constant 4 : index
    %in_f16 = memref.get_global @in_f16 : memref<12x2xf16>
    %in_i32 = memref.get_global @in_i32 : memref<12x1xi32>
    %out_f16 = memref.get_global @out_f16 : memref<12x1xf16>
    %out_i32 = memref.get_global @out_i32 : memref<12x1xi32>
    gpu.launch_func @module1::@kernel blocks in (%n3, %n1, %n1) threads in (%n4, %n1, %n1) args(%in_f16 : !in_f16, %in_i32 : !in_i32, %out_f16 : !out_f16, %out_i32 : !out_i32)
    %out_f16_unranked = memref.cast %out_f16 : memref<12x1xf16> to memref<*xf16>
    func.call @printMemrefF16(%out_f16_unranked) : (memref<*xf16>) -> ()
    %out_i32_unranked = memref.cast %out_i32 : memref<12x1xi32> to memref<*xi32>
    func.call @printMemrefI32(%out_i32_unranked) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefF16(memref<*xf16>) attributes {llvm.emit_c_interface}
  func.func private @printMemrefI32(memref<*xi32>)
  memref.global "private" @in_f16 : memref<12x2xf16> = dense<[[4.25, 7.5], [3.0, -7.0], [-1.75, 4.0], [7.5, -6.75], [-1.75, 6.25], [-0.5, 1.25], [-6.5, 6.5], [8.0, 3.25], [-6.0, 5.0], [5.75, -7.75], [-2.5, -6.75], [-4.5, -3.0]]>
  memref.global "private" @in_i32 : memref<12x1xi32> = dense<[[-1863416592], [264724157], [-335808261], [194617343], [16777217], [-1017380015], [-704242901], [4194303], [127], [-2147483647], [498852359], [268435457]]>
  memref.global "private" @out_f16 : memref<12x1xf16> = dense<-7.0>
  memref.global "private" @out_i32 : memref<12x1xi32> = dense<-91>
}
