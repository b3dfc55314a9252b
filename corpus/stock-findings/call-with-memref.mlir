// Stock MLIR: A call that passes a buffer lacks the capability for variable pointers.
// Verdict: invalid-spirv. In MLIR: 22.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8, Int16, Int64, Float16, Float64, Int64Atomics, StorageBuffer8BitAccess, StorageBuffer16BitAccess, VariablePointers, GroupNonUniform, GroupNonUniformVote, GroupNonUniformArithmetic, GroupNonUniformBallot, GroupNonUniformShuffle, GroupNonUniformShuffleRelative, SignedZeroInfNanPreserve, RoundingModeRTE], [SPV_KHR_storage_buffer_storage_class, SPV_KHR_8bit_storage, SPV_KHR_16bit_storage, SPV_KHR_variable_pointers, SPV_KHR_float_controls]>, api=Vulkan, #spirv.resource_limits<max_compute_shared_memory_size = 32768, max_compute_workgroup_invocations = 1024, max_compute_workgroup_size = [1024 : i32, 1024 : i32, 1024 : i32], subgroup_size = 8>>} {
  memref.global "private" @counters : memref<16xi32> = dense<0>
  gpu.module @kernels {
    func.func @add_twice(%arg0: memref<16xi32>, %arg1: index, %arg2: i32) {
      return
    }
    gpu.func @test(%arg0: memref<16xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c1431655765_i32 = arith.constant 1431655765 : i32
      %c0 = arith.constant 0 : index
      func.call @add_twice(%arg0, %c0, %c1431655765_i32) : (memref<16xi32>, index, i32) -> ()
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @counters : memref<16xi32>
    gpu.launch_func  @kernels::@test blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<16xi32>)
    %cast = memref.cast %0 : memref<16xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>) attributes {llvm.emit_c_interface}
}

// CHECK-NOT: error
