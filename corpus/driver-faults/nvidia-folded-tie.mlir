// NVIDIA 580: a difference of two constants that is a tie rounds to odd,
// though the module asks for nearest even.
// Verdict: mismatch. Pipeline: vksmith.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, RoundingModeRTE], [SPV_KHR_float_controls]>, #spirv.resource_limits<>>} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xf32>) kernel {
      %c0 = arith.constant 0 : index
      %cst = arith.constant 7.000000e+00 : f32
      %cst_0 = arith.constant 0.871327639 : f32
      %0 = arith.subf %cst, %cst_0 : f32
      memref.store %0, %arg0[%c0] : memref<1xf32>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xf32> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1xf32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xf32>)
    vector.print str "observed\0A"
    %c0 = arith.constant 0 : index
    %1 = memref.load %0[%c0] : memref<1xf32>
    %bits = arith.bitcast %1 : f32 to i32
    vector.print %bits : i32
    %cast = memref.cast %0 : memref<1xf32> to memref<*xf32>
    call @printMemrefF32(%cast) : (memref<*xf32>) -> ()
    return
  }
  func.func private @printMemrefF32(memref<*xf32>)
}

// CHECK: observed
// CHECK-NEXT: {{^}}1086594582{{$}}
