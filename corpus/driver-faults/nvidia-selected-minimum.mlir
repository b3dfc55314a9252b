// NVIDIA 580: a select on whether a minimum of i16 equals its constant takes the wrong arm.
// Verdict: mismatch. Pipeline: vksmith.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi16>, %arg1: memref<1xi16>) kernel {
      %c0 = arith.constant 0 : index
      %0 = memref.load %arg0[%c0] : memref<1xi16>
      %c2_i16 = arith.constant 2 : i16
      %1 = arith.minsi %0, %c2_i16 : i16
      %2 = arith.cmpi ne, %1, %c2_i16 : i16
      %3 = arith.select %2, %0, %1 : i16
      memref.store %3, %arg1[%c0] : memref<1xi16>
      gpu.return
    }
  }
  memref.global "private" @input : memref<1xi16> = dense<0>
  memref.global "private" @output : memref<1xi16> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input : memref<1xi16>
    %1 = memref.get_global @output : memref<1xi16>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi16>, %1 : memref<1xi16>)
    vector.print str "observed\0A"
    %c0 = arith.constant 0 : index
    %2 = memref.load %1[%c0] : memref<1xi16>
    vector.print %2 : i16
    return
  }
}
