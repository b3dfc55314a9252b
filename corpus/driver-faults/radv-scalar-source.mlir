// RADV 22, for polaris10 and navi21: a division of a boolean gives an instruction a scalar register in a position that cannot take one.
// Verdict: driver-crash. Pipeline: vksmith.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi1>, %arg1: memref<1xi32>, %arg2: memref<1xf32>) kernel {
      %c0 = arith.constant 0 : index
      %false = arith.constant false
      %cst = arith.constant -1.000000e+00 : f32
      memref.store %cst, %arg2[%c0] : memref<1xf32>
      %0 = memref.load %arg0[%c0] : memref<1xi1>
      %1 = arith.floordivsi %false, %0 : i1
      %2 = arith.extui %1 : i1 to i32
      memref.store %2, %arg1[%c0] : memref<1xi32>
      gpu.return
    }
  }
  memref.global "private" @input : memref<1xi1> = dense<true>
  memref.global "private" @output : memref<1xi32> = dense<0>
  memref.global "private" @output1 : memref<1xf32> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input : memref<1xi1>
    %1 = memref.get_global @output : memref<1xi32>
    %2 = memref.get_global @output1 : memref<1xf32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi1>, %1 : memref<1xi32>, %2 : memref<1xf32>)
    return
  }
}
