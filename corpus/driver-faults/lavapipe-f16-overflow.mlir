// lavapipe 26.2: the largest f64 becomes NaN as an f16, where it should become infinite.
// Verdict: mismatch. Pipeline: vksmith.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @test(%arg0: memref<1xf64>, %arg1: memref<1xf16>) kernel {
      %c0 = arith.constant 0 : index
      %0 = memref.load %arg0[%c0] : memref<1xf64>
      %1 = arith.truncf %0 : f64 to f16
      memref.store %1, %arg1[%c0] : memref<1xf16>
      gpu.return
    }
  }
  memref.global "private" @input : memref<1xf64> = dense<1.7976931348623157E+308>
  memref.global "private" @output : memref<1xf16> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @input : memref<1xf64>
    %1 = memref.get_global @output : memref<1xf16>
    gpu.launch_func  @kernels::@test blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xf64>, %1 : memref<1xf16>)
    vector.print str "observed\0A"
    %c0_0 = arith.constant 0 : index
    %2 = memref.load %1[%c0_0] : memref<1xf16>
    vector.print %2 : f16
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %3 = memref.load %1[%arg0] : memref<1xf16>
      vector.print %3 : f16
    }
    return
  }
}

// CHECK: observed
// CHECK-NEXT: {{^}}inf{{$}}
