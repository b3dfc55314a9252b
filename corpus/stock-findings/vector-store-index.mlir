// Stock MLIR: `vector.store` of `index` crashes.
// Verdict: compiler-crash. In MLIR: 19, 20, 21, 22.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8, Int16, Int64, Float16, Float64, Int64Atomics, StorageBuffer8BitAccess, StorageBuffer16BitAccess, VariablePointers, GroupNonUniform, GroupNonUniformVote, GroupNonUniformArithmetic, GroupNonUniformBallot, GroupNonUniformShuffle, GroupNonUniformShuffleRelative, SignedZeroInfNanPreserve, RoundingModeRTE], [SPV_KHR_storage_buffer_storage_class, SPV_KHR_8bit_storage, SPV_KHR_16bit_storage, SPV_KHR_variable_pointers, SPV_KHR_float_controls]>, api=Vulkan, #spirv.resource_limits<max_compute_shared_memory_size = 32768, max_compute_workgroup_invocations = 1024, max_compute_workgroup_size = [1024 : i32, 1024 : i32, 1024 : i32], subgroup_size = 8>>} {
  gpu.module @kernels {
    gpu.func @test(%arg0: memref<1x7xindex>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %cst = arith.constant dense<[1431655765, -991991662, 31]> : vector<3xindex>
      %c0 = arith.constant 0 : index
      vector.store %cst, %arg0[%c0, %c0] : memref<1x7xindex>, vector<3xindex>
      gpu.return
    }
  }
  memref.global "private" @output1 : memref<1x7xindex> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c7 = arith.constant 7 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output1 : memref<1x7xindex>
    gpu.launch_func  @kernels::@test blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1x7xindex>)
    scf.for %arg0 = %c0 to %c1 step %c1 {
      scf.for %arg1 = %c0 to %c7 step %c1 {
        %1 = memref.load %0[%arg0, %arg1] : memref<1x7xindex>
        vector.print %1 : index
      }
    }
    return
  }
}

// CHECK-NOT: error
