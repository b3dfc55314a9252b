// NVIDIA 580: truncating a float that was converted to 64 bits saturates where it should wrap.
// Verdict: mismatch. Pipeline: vksmith.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.2, [Shader, Int64Atomics], []>, #spirv.resource_limits<>>} {
  gpu.module @module2 {
    gpu.func @kernel_3(%arg0: memref<1xf32>, %arg1: memref<1xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %0 = memref.load %arg0[%c0] : memref<1xf32>
      %1 = arith.fptoui %0 : f32 to i64
      %2 = arith.trunci %1 : i64 to i16
      %3 = arith.extui %2 : i16 to i32
      memref.store %3, %arg1[%c0] : memref<1xi32>
      gpu.return
    }
  }
  memref.global "private" @input : memref<1xf32> = dense<6.17614043E+18>
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input : memref<1xf32>
    %1 = memref.get_global @output : memref<1xi32>
    gpu.launch_func  @module2::@kernel_3 blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xf32>, %1 : memref<1xi32>)
    vector.print str "observed\0A"
    %c0 = arith.constant 0 : index
    %2 = memref.load %1[%c0] : memref<1xi32>
    vector.print %2 : i32
    %cast = memref.cast %1 : memref<1xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

// CHECK: observed
// CHECK-NEXT: {{^-?}}0{{$}}
