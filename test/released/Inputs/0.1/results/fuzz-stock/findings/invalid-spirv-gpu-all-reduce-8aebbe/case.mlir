!in_i32 = memref<44x1xi32>
!out_f64 = memref<44x1xf64>
!out_i32 = memref<44x1xi32>
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader, Int8, Int16, Float16, StorageBuffer8BitAccess, StorageBuffer16BitAccess, Int64, Float64, Int64Atomics, GroupNonUniform, GroupNonUniformVote, GroupNonUniformArithmetic, GroupNonUniformShuffle, GroupNonUniformShuffleRelative, RoundingModeRTE], [SPV_KHR_storage_buffer_storage_class, SPV_KHR_8bit_storage, SPV_KHR_16bit_storage, SPV_KHR_float_controls, SPV_KHR_no_integer_wrap_decoration]>, #spirv.resource_limits<subgroup_size = 8>>, vksmith.passes = ["unroll-vectors"]} {
  gpu.module @module1 {
    gpu.func @kernel(%in_i32: !in_i32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 2)>}, %out_f64: !out_f64 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1)>}, %out_i32: !out_i32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0)>}) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [22, 1, 1]>} {
      %v0 = gpu.thread_id x
      %v1 = gpu.block_id y
      %c22 = arith.constant 22 : index
      %v2 = arith.muli %v1, %c22 : index
      %v3 = arith.addi %v2, %v0 : index
      %c0 = arith.constant 0 : index
      %v4 = arith.constant 0.25 : f64
      %v5 = gpu.all_reduce maximumf %v4 {} : (f64) -> f64
      %v6 = memref.load %in_i32[%v3, %c0] : !in_i32
      memref.store %v5, %out_f64[%v3, %c0] : !out_f64
      memref.store %v6, %out_i32[%v3, %c0] : !out_i32
      gpu.return
    }
  }
  func.func @main() {
    %n1 = arith.constant 1 : index
    %n2 = arith.constant 2 : index
    %n22 = arith.constant 22 : index
    %in_i32 = memref.get_global @in_i32 : memref<44x1xi32>
    %out_f64 = memref.get_global @out_f64 : memref<44x1xf64>
    %out_i32 = memref.get_global @out_i32 : memref<44x1xi32>
    gpu.launch_func @module1::@kernel blocks in (%n1, %n2, %n1) threads in (%n22, %n1, %n1) args(%in_i32 : !in_i32, %out_f64 : !out_f64, %out_i32 : !out_i32)
    %out_f64_unranked = memref.cast %out_f64 : memref<44x1xf64> to memref<*xf64>
    func.call @printMemrefF64(%out_f64_unranked) : (memref<*xf64>) -> ()
    %out_i32_unranked = memref.cast %out_i32 : memref<44x1xi32> to memref<*xi32>
    func.call @printMemrefI32(%out_i32_unranked) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefF64(memref<*xf64>)
  func.func private @printMemrefI32(memref<*xi32>)
  memref.global "private" @in_i32 : memref<44x1xi32> = dense<[[1585883155], [1503178809], [-2], [18498], [0], [6], [5], [-8], [-5], [-2147483648], [67108865], [-1674511418], [-255], [-2147483648], [4], [0], [1], [0], [-2147483647], [-2147483648], [-1], [7], [0], [6], [0], [6], [0], [1], [-131073], [-1023], [-1302945566], [3], [706], [1025396], [-228899240], [20031], [33554432], [596498994], [114932660], [1831470568], [-127], [2], [-1073741823], [162030]]>
  memref.global "private" @out_f64 : memref<44x1xf64> = dense<-7.0>
  memref.global "private" @out_i32 : memref<44x1xi32> = dense<-91>
}
