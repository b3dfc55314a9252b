// lavapipe 22 and 26: RoundEven of an f64 is wrong where its eight lanes do not fit one vector of the
// CPU. With LP_NATIVE_VECTOR_WIDTH=128 there are four lanes, and it is right.
// Verdict: mismatch. Pipeline: stock.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @round(%cell: memref<2xf64>) kernel {
      %thread = gpu.thread_id x
      %tie = memref.load %cell[%thread] : memref<2xf64>
      %even = math.roundeven %tie : f64
      memref.store %even, %cell[%thread] : memref<2xf64>
      gpu.return
    }
  }
  memref.global "private" @cell : memref<2xf64> = dense<-1.5>
  func.func @main() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %cell = memref.get_global @cell : memref<2xf64>
    gpu.launch_func @kernels::@round blocks in (%c1, %c1, %c1) threads in (%c2, %c1, %c1)
        args(%cell : memref<2xf64>)
    // CHECK: {{^}}-2{{$}}
    %even = memref.load %cell[%c0] : memref<2xf64>
    vector.print %even : f64
    return
  }
}
