// lavapipe 26: a division by the constant 0 gives any value, and one of that constant always gives
// 0, though the module asks to keep Inf, NaN and the sign of zero.
// Verdict: mismatch. Pipeline: vksmith.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @divide(%cell: memref<1xf32>) kernel {
      %c0 = arith.constant 0 : index
      %zero = arith.constant 0.0 : f32
      %dividend = memref.load %cell[%c0] : memref<1xf32>
      %quotient = arith.divf %dividend, %zero : f32
      memref.store %quotient, %cell[%c0] : memref<1xf32>
      gpu.return
    }
  }
  memref.global "private" @cell : memref<1xf32> = dense<-2.0>
  func.func @main() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cell = memref.get_global @cell : memref<1xf32>
    gpu.launch_func @kernels::@divide blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
        args(%cell : memref<1xf32>)
    // CHECK: {{^}}-inf{{$}}
    %quotient = memref.load %cell[%c0] : memref<1xf32>
    vector.print %quotient : f32
    return
  }
}
