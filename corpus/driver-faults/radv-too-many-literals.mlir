// RADV 25, for polaris10: the remainder of an i8 constant gives an instruction too many scalar registers or literals.
// Verdict: driver-crash. Pipeline: vksmith.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader, RoundingModeRTE, DenormPreserve], [SPV_KHR_float_controls]>, #spirv.resource_limits<>>} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi8>, %arg1: memref<1xf32>, %arg2: memref<1xi32>) kernel {
      %c0 = arith.constant 0 : index
      %c-1_i8 = arith.constant -1 : i8
      %c-120_i8 = arith.constant -120 : i8
      %0 = arith.uitofp %c-120_i8 : i8 to f32
      memref.store %0, %arg1[%c0] : memref<1xf32>
      %1 = memref.load %arg0[%c0] : memref<1xi8>
      %2 = arith.remui %c-1_i8, %1 : i8
      %3 = arith.extsi %2 : i8 to i32
      memref.store %3, %arg2[%c0] : memref<1xi32>
      gpu.return
    }
  }
  memref.global "private" @input3 : memref<1xi8> = dense<65>
  memref.global "private" @output : memref<1xf32> = dense<0.000000e+00>
  memref.global "private" @output1 : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input3 : memref<1xi8>
    %1 = memref.get_global @output : memref<1xf32>
    %2 = memref.get_global @output1 : memref<1xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi8>, %1 : memref<1xf32>, %2 : memref<1xi32>)
    return
  }
}
