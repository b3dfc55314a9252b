// lavapipe 22: a choice between the constants 0 and -1 gives -0.
// Verdict: mismatch. Pipeline: vksmith.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @kernel(%out: memref<1xf32>) kernel {
      %c0 = arith.constant 0 : index
      %zero = arith.constant 0.0 : f32
      %minus_one = arith.constant -1.0 : f32
      %thread = gpu.thread_id x
      %is_first = arith.cmpi eq, %thread, %c0 : index
      %chosen = arith.select %is_first, %zero, %minus_one : f32
      memref.store %chosen, %out[%c0] : memref<1xf32>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xf32> = dense<5.0>
  func.func @main() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %out = memref.get_global @output : memref<1xf32>
    gpu.launch_func @kernels::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) args(%out : memref<1xf32>)
    vector.print str "observed\0A"
    %chosen = memref.load %out[%c0] : memref<1xf32>
    vector.print %chosen : f32
    return
  }
}

// CHECK: observed
// CHECK-NEXT: {{^}}0{{$}}
