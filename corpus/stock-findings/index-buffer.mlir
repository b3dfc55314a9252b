// Stock MLIR: An `index` takes four bytes in a kernel's buffer, and eight on the host.
// Verdict: mismatch. In MLIR: 19, 20, 21, 22.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8, Int16, Int64, Float16, Float64, Int64Atomics, StorageBuffer8BitAccess, StorageBuffer16BitAccess, VariablePointers, GroupNonUniform, GroupNonUniformVote, GroupNonUniformArithmetic, GroupNonUniformBallot, GroupNonUniformShuffle, GroupNonUniformShuffleRelative, SignedZeroInfNanPreserve, RoundingModeRTE], [SPV_KHR_storage_buffer_storage_class, SPV_KHR_8bit_storage, SPV_KHR_16bit_storage, SPV_KHR_variable_pointers, SPV_KHR_float_controls]>, api=Vulkan, #spirv.resource_limits<max_compute_shared_memory_size = 32768, max_compute_workgroup_invocations = 1024, max_compute_workgroup_size = [1024 : i32, 1024 : i32, 1024 : i32], subgroup_size = 8>>} {
  gpu.module @kernels {
    gpu.func @test(%arg0: memref<2x7xindex>, %arg1: memref<1xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %0 = memref.load %arg0[%c1, %c1] : memref<2x7xindex>
      %1 = arith.index_cast %0 : index to i32
      memref.store %1, %arg1[%c0] : memref<1xi32>
      gpu.return
    }
  }
  memref.global "private" @input : memref<2x7xindex> = dense<[[0, 0, 0, 0, 0, 0, 0], [0, 2147483647, 1, 0, 0, 0, 0]]>
  memref.global "private" @output1 : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input : memref<2x7xindex>
    %1 = memref.get_global @output1 : memref<1xi32>
    gpu.launch_func  @kernels::@test blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<2x7xindex>, %1 : memref<1xi32>)
    vector.print str "observed\0A"
    %c0 = arith.constant 0 : index
    %2 = memref.load %1[%c0] : memref<1xi32>
    vector.print %2 : i32
    %cast = memref.cast %1 : memref<1xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>) attributes {llvm.emit_c_interface}
}

// CHECK: observed
// CHECK-NEXT: {{^}}2147483647{{$}}
