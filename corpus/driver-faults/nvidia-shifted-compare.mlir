// NVIDIA 580: an i64 that is shifted left and back compares wrongly with a negative constant.
// Verdict: mismatch. Pipeline: vksmith.
module attributes {gpu.container_module, vksmith.spirv_forms = ["glsl.smooth-step"], vksmith.spirv_seed = 991636061 : i32} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi32>, %arg1: memref<1xf32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %cst = arith.constant -2.000000e+00 : f32
      %c1037946966592_i41 = arith.constant 1037946966592 : i41
      %c-673801530631_i41 = arith.constant -673801530631 : i41
      memref.store %cst, %arg1[%c0] : memref<1xf32>
      %0 = arith.maxsi %c1037946966592_i41, %c-673801530631_i41 : i41
      %c-773738427435_i41 = arith.constant -773738427435 : i41
      %1 = arith.cmpi slt, %0, %c-773738427435_i41 : i41
      %2 = arith.extui %1 : i1 to i32
      memref.store %2, %arg0[%c0] : memref<1xi32>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xi32> = dense<0>
  memref.global "private" @output1 : memref<1xf32> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1xi32>
    %1 = memref.get_global @output1 : memref<1xf32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi32>, %1 : memref<1xf32>)
    vector.print str "observed\0A"
    %c0 = arith.constant 0 : index
    %2 = memref.load %0[%c0] : memref<1xi32>
    vector.print %2 : i32
    return
  }
}
