// lavapipe 22: a product with the constant 0 loses its sign, though the module asks to keep it.
// Verdict: mismatch. Pipeline: vksmith.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xf16>, %arg1: memref<1xf16>) kernel {
      %c0 = arith.constant 0 : index
      %cst = arith.constant 0.000000e+00 : f16
      %0 = memref.load %arg0[%c0] : memref<1xf16>
      %1 = arith.mulf %cst, %0 : f16
      memref.store %1, %arg1[%c0] : memref<1xf16>
      gpu.return
    }
  }
  memref.global "private" @input : memref<1xf16> = dense<-1.500000e+00>
  memref.global "private" @output : memref<1xf16> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @input : memref<1xf16>
    %1 = memref.get_global @output : memref<1xf16>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xf16>, %1 : memref<1xf16>)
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
// CHECK-NEXT: {{^}}-0{{$}}
