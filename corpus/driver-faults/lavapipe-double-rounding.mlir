// lavapipe 22.3: a conversion from f64 to f16 rounds twice, by way of f32.
// Verdict: mismatch. Pipeline: vksmith.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @test(%arg0: memref<1xf16>) kernel {
      %c0 = arith.constant 0 : index
      %cst = arith.constant 1.0004882812509095 : f64
      %0 = arith.truncf %cst : f64 to f16
      memref.store %0, %arg0[%c0] : memref<1xf16>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xf16> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1xf16>
    gpu.launch_func  @kernels::@test blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xf16>)
    vector.print str "observed\0A"
    %c0_0 = arith.constant 0 : index
    %1 = memref.load %0[%c0_0] : memref<1xf16>
    vector.print %1 : f16
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %2 = memref.load %0[%arg0] : memref<1xf16>
      vector.print %2 : f16
    }
    return
  }
}

// CHECK: observed
// CHECK-NEXT: {{^}}1.00098{{$}}
