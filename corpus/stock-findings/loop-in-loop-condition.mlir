// Stock MLIR: A loop in the condition of a loop gives a wrong `OpPhi`.
// Verdict: invalid-spirv. In MLIR: 20, 21, 22.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.1, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c1_i16 = arith.constant 1 : i16
      %c3_i16 = arith.constant 3 : i16
      %c3_i32 = arith.constant 3 : i32
      %c0_i16 = arith.constant 0 : i16
      %0 = scf.while (%arg1 = %c1_i16) : (i16) -> i16 {
        %1 = scf.while (%arg2 = %c3_i16) : (i16) -> i16 {
          %3 = arith.cmpi sgt, %arg2, %c0_i16 : i16
          memref.store %c3_i32, %arg0[%c0] : memref<1xi32>
          scf.condition(%3) %arg2 : i16
        } do {
        ^bb0(%arg2: i16):
          %3 = arith.subi %arg2, %c1_i16 : i16
          scf.yield %3 : i16
        }
        %2 = arith.cmpi sgt, %arg1, %c0_i16 : i16
        scf.condition(%2) %arg1 : i16
      } do {
      ^bb0(%arg1: i16):
        %1 = arith.subi %arg1, %c1_i16 : i16
        scf.yield %1 : i16
      }
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi32>)
    %cast = memref.cast %0 : memref<1xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}
