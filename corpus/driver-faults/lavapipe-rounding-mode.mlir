// lavapipe 22.3: a conversion from f64 to f16 that should round toward zero rounds to nearest.
// Verdict: mismatch. Pipeline: stock.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8, Int16, Int64, Float16, Float64, Int64Atomics, StorageBuffer8BitAccess, StorageBuffer16BitAccess, VariablePointers, GroupNonUniform, GroupNonUniformVote, GroupNonUniformArithmetic, GroupNonUniformBallot, GroupNonUniformShuffle, GroupNonUniformShuffleRelative, SignedZeroInfNanPreserve, RoundingModeRTE], [SPV_KHR_storage_buffer_storage_class, SPV_KHR_8bit_storage, SPV_KHR_16bit_storage, SPV_KHR_variable_pointers, SPV_KHR_float_controls]>, api=Vulkan, #spirv.resource_limits<max_compute_shared_memory_size = 32768, max_compute_workgroup_invocations = 1024, max_compute_workgroup_size = [1024 : i32, 1024 : i32, 1024 : i32], subgroup_size = 8>>} {
  gpu.module @kernels {
    gpu.func @test(%arg0: memref<1xf16>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %cst = arith.constant 0.49999999999999994 : f64
      %0 = arith.truncf %cst toward_zero : f64 to f16
      memref.store %0, %arg0[%c0] : memref<1xf16>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xf16> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1xf16>
    gpu.launch_func  @kernels::@test blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xf16>)
    vector.print str "observed\0A"
    %c0_0 = arith.constant 0 : index
    %1 = memref.load %0[%c0_0] : memref<1xf16>
    vector.print %1 : f16
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %2 = memref.load %0[%arg0] : memref<1xf16>
      vector.print %2 : f16
    }
    return
  }
}

// CHECK: observed
// CHECK-NEXT: {{^}}0.499756{{$}}
