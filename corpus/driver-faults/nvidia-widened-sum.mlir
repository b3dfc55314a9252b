// NVIDIA 580: a sum of a widened i32 wraps at 32 bits, where it is then shifted and truncated.
// Verdict: mismatch. Pipeline: vksmith.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi32>, %arg1: memref<1xi64>) kernel {
      %c0 = arith.constant 0 : index
      %c-4096_i64 = arith.constant -4096 : i64
      %0 = memref.load %arg0[%c0] : memref<1xi32>
      %1 = arith.extsi %0 : i32 to i64
      %2 = arith.addi %1, %c-4096_i64 : i64
      %c1_i64 = arith.constant 1 : i64
      %3 = arith.shrui %2, %c1_i64 : i64
      %4 = arith.trunci %3 : i64 to i32
      %5 = arith.extsi %4 : i32 to i64
      memref.store %5, %arg1[%c0] : memref<1xi64>
      gpu.return
    }
  }
  memref.global "private" @input : memref<1xi32> = dense<-1>
  memref.global "private" @output1 : memref<1xi64> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input : memref<1xi32>
    %1 = memref.get_global @output1 : memref<1xi64>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi32>, %1 : memref<1xi64>)
    vector.print str "observed\0A"
    %c0 = arith.constant 0 : index
    %2 = memref.load %1[%c0] : memref<1xi64>
    vector.print %2 : i64
    return
  }
}
