!in_i32 = memref<34x1xi32>
!in_i1 = memref<34x2xi1, strided<[10, 1], offset: 7>>
!out_i32 = memref<34x2xi32, strided<[10, 1], offset: 7>>
!out_i1 = memref<34x1xi1>
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int64, Float64, Int64Atomics, GroupNonUniform, GroupNonUniformVote, GroupNonUniformArithmetic, GroupNonUniformBallot, GroupNonUniformShuffle, GroupNonUniformShuffleRelative, SignedZeroInfNanPreserve, RoundingModeRTE], [SPV_KHR_storage_buffer_storage_class, SPV_KHR_float_controls]>, #spirv.resource_limits<subgroup_size = 8>>, vksmith.passes = ["canonicalize", "unroll-vectors"]} {
  gpu.module @module1 {
    gpu.func @kernel(%in_i32: !in_i32, %in_i1: !in_i1, %out_i32: !out_i32, %out_i1: !out_i1) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [17, 1, 1]>} {
      %v0 = gpu.thread_id x
      %v1 = gpu.block_id x
      %c17 = arith.constant 17 : index
      %v2 = arith.muli %v1, %c17 : index
      %v3 = arith.addi %v2, %v0 : index
      %c0 = arith.constant 0 : index
      %k5 = arith.constant 0 : i32
      %c1 = arith.constant 1 : index
      %v4 = memref.load %in_i32[%v3, %c0] : !in_i32
      %v6 = arith.cmpi slt, %v4, %k5 : i32
      %v7 = scf.if %v6 -> (i1) {
        %v8 = memref.load %in_i1[%v3, %c0] : !in_i1
        %v9 = arith.extsi %v8 : i1 to i32
        memref.store %v9, %out_i32[%v3, %c0] : !out_i32
        scf.yield %v8 : i1
      } else {
        %v10 = memref.load %in_i1[%v3, %c1] : !in_i1
        %v11 = arith.extui %v10 : i1 to i32
        memref.store %v11, %out_i32[%v3, %c1] : !out_i32
        scf.yield %v10 : i1
      }
      memref.store %v7, %out_i1[%v3, %c0] : !out_i1
      gpu.return
    }
  }
  func.func @main() {
    %n0 = arith.constant 0 : index
    %n1 = arith.constant 1 : index
    %n2 = arith.constant 2 : index
    %n17 = arith.constant 17 : index
    %n34 = arith.constant 34 : index
    %in_i32 = memref.get_global @in_i32 : memref<34x1xi32>
    %in_i1_whole = memref.get_global @in_i1 : memref<69x5xi1>
    %in_i1 = memref.subview %in_i1_whole[1, 2] [34, 2] [2, 1] : memref<69x5xi1> to memref<34x2xi1, strided<[10, 1], offset: 7>>
    %out_i32_whole = memref.get_global @out_i32 : memref<69x5xi32>
    %out_i32 = memref.subview %out_i32_whole[1, 2] [34, 2] [2, 1] : memref<69x5xi32> to memref<34x2xi32, strided<[10, 1], offset: 7>>
    %out_i1 = memref.get_global @out_i1 : memref<34x1xi1>
    gpu.launch_func @module1::@kernel blocks in (%n2, %n1, %n1) threads in (%n17, %n1, %n1) args(%in_i32 : !in_i32, %in_i1 : !in_i1, %out_i32 : !out_i32, %out_i1 : !out_i1)
    %out_i32_whole_unranked = memref.cast %out_i32_whole : memref<69x5xi32> to memref<*xi32>
    func.call @printMemrefI32(%out_i32_whole_unranked) : (memref<*xi32>) -> ()
    scf.for %row = %n0 to %n34 step %n1 {
      scf.for %column = %n0 to %n1 step %n1 {
        %element = memref.load %out_i1[%row, %column] : memref<34x1xi1>
        vector.print %element : i1
      }
    }
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
  memref.global "private" @in_i32 : memref<34x1xi32> = dense<[[-2], [-4], [1], [-1], [-1], [-3], [-4], [3], [-4], [-3], [-1], [-2], [-3], [2], [0], [1], [-3], [2], [-3], [3], [-4], [3], [3], [-1], [3], [3], [-1], [-1], [-3], [-1], [-4], [3], [1], [2]]>
  memref.global "private" @in_i1 : memref<69x5xi1> = dense<[[true, true, true, true, true], [true, true, false, false, true], [true, true, true, true, true], [true, true, false, true, true], [true, true, true, true, true], [true, true, false, true, true], [true, true, true, true, true], [true, true, true, true, true], [true, true, true, true, true], [true, true, true, true, true], [true, true, true, true, true], [true, true, true, false, true], [true, true, true, true, true], [true, true, false, false, true], [true, true, true, true, true], [true, true, true, false, true], [true, true, true, true, true], [true, true, false, true, true], [true, true, true, true, true], [true, true, false, true, true], [true, true, true, true, true], [true, true, false, false, true], [true, true, true, true, true], [true, true, true, false, true], [true, true, true, true, true], [true, true, true, false, true], [true, true, true, true, true], [true, true, false, true, true], [true, true, true, true, true], [true, true, false, true, true], [true, true, true, true, true], [true, true, true, false, true], [true, true, true, true, true], [true, true, false, false, true], [true, true, true, true, true], [true, true, true, true, true], [true, true, true, true, true], [true, true, true, true, true], [true, true, true, true, true], [true, true, false, false, true], [true, true, true, true, true], [true, true, false, false, true], [true, true, true, true, true], [true, true, false, true, true], [true, true, true, true, true], [true, true, false, true, true], [true, true, true, true, true], [true, true, false, true, true], [true, true, true, true, true], [true, true, true, false, true], [true, true, true, true, true], [true, true, true, false, true], [true, true, true, true, true], [true, true, true, false, true], [true, true, true, true, true], [true, true, false, false, true], [true, true, true, true, true], [true, true, true, false, true], [true, true, true, true, true], [true, true, false, false, true], [true, true, true, true, true], [true, true, false, false, true], [true, true, true, true, true], [true, true, false, false, true], [true, true, true, true, true], [true, true, true, false, true], [true, true, true, true, true], [true, true, true, false, true], [true, true, true, true, true]]>
  memref.global "private" @out_i32 : memref<69x5xi32> = dense<"0x05000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF0500000005000000050000000500000005000000050000000500000005000000A5FFFFFFA5FFFFFF050000000500000005000000050000000500000005000000">
  memref.global "private" @out_i1 : memref<34x1xi1> = dense<true>
}
