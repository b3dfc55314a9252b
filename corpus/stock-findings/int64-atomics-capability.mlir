// Stock MLIR: 64-bit atomics lack their capability.
// Verdict: invalid-spirv. In MLIR: 19, 20, 21, 22.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.2, [Shader, Int64Atomics], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi64>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c7128977254820643799_i64 = arith.constant 7128977254820643799 : i64
      %0 = memref.atomic_rmw maxu %c7128977254820643799_i64, %arg0[%c0] : (i64, memref<1xi64>) -> i64
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xi64> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1xi64>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi64>)
    %cast = memref.cast %0 : memref<1xi64> to memref<*xi64>
    call @printMemrefI64(%cast) : (memref<*xi64>) -> ()
    return
  }
  func.func private @printMemrefI64(memref<*xi64>)
}
