// NVIDIA 580: of an i8 that is extended both with and without its sign, one extension takes the place of the other.
// Verdict: mismatch. Pipeline: vksmith.
module attributes {gpu.container_module, vksmith.spirv_forms = ["glsl.smooth-step"], vksmith.spirv_seed = 1417705695 : i32} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi8>, %arg1: memref<1xf16>, %arg2: memref<1xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %cst = arith.constant 7.998050e-01 : f16
      %0 = memref.load %arg0[%c0] : memref<1xi8>
      %1 = math.ctpop %0 : i8
      %cst_0 = arith.constant -4.000000e+00 : f16
      %cst_1 = arith.constant -3.500000e+00 : f16
      %2 = math.clampf %cst to [%cst_0, %cst_1] : f16
      %3 = arith.extsi %0 : i8 to i32
      %4 = arith.extsi %1 : i8 to i32
      %5 = arith.addi %3, %4 : i32
      memref.store %5, %arg2[%c0] : memref<1xi32>
      memref.store %2, %arg1[%c0] : memref<1xf16>
      gpu.return
    }
  }
  memref.global "private" @input2 : memref<1xi8> = dense<-47>
  memref.global "private" @output : memref<1xf16> = dense<0.000000e+00>
  memref.global "private" @output1 : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c144_i32 = arith.constant 144 : i32
    %0 = memref.get_global @input2 : memref<1xi8>
    %1 = memref.get_global @output : memref<1xf16>
    %2 = memref.get_global @output1 : memref<1xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  dynamic_shared_memory_size %c144_i32 args(%0 : memref<1xi8>, %1 : memref<1xf16>, %2 : memref<1xi32>)
    vector.print str "observed\0A"
    %c0 = arith.constant 0 : index
    %3 = memref.load %2[%c0] : memref<1xi32>
    vector.print %3 : i32
    return
  }
}
