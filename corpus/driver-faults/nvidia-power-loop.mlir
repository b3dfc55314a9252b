// NVIDIA 580: the squaring loop of ipowi and fpowi runs on the wrong exponent in some kernels.
// Verdict: mismatch. Pipeline: vksmith.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int64Atomics], []>, #spirv.resource_limits<>>} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1x6xi64>, %arg1: memref<1x17xf16>, %arg2: memref<1xi64>) kernel {
      %c0 = arith.constant 0 : index
      %cst = arith.constant dense<[-5.000000e-01, 2.095700e+00]> : vector<2xf16>
      %c2 = arith.constant 2 : index
      %cst_0 = arith.constant dense<11> : vector<2xi64>
      %cst_1 = arith.constant dense<-5> : vector<2xi64>
      %c15 = arith.constant 15 : index
      %0 = vector.load %arg0[%c0, %c2] : memref<1x6xi64>, vector<2xi64>
      %1 = arith.remui %0, %cst_0 : vector<2xi64>
      %2 = arith.addi %1, %cst_1 : vector<2xi64>
      %3 = math.fpowi %cst, %2 : vector<2xf16>, vector<2xi64>
      %4 = vector.reduction <add>, %0 : vector<2xi64> into i64
      vector.store %3, %arg1[%c0, %c15] : memref<1x17xf16>, vector<2xf16>
      memref.store %4, %arg2[%c0] : memref<1xi64>
      gpu.return
    }
  }
  memref.global "private" @input1 : memref<1x6xi64> = dense<[[0, 0, 0, -2207655643424283433, 0, 0]]>
  memref.global "private" @output2 : memref<1x17xf16> = dense<0.000000e+00>
  memref.global "private" @output4 : memref<1xi64> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c17 = arith.constant 17 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @input1 : memref<1x6xi64>
    %1 = memref.get_global @output2 : memref<1x17xf16>
    %2 = memref.get_global @output4 : memref<1xi64>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1x6xi64>, %1 : memref<1x17xf16>, %2 : memref<1xi64>)
    %reinterpret_cast = memref.reinterpret_cast %1 to offset: [0], sizes: [16], strides: [1] : memref<1x17xf16> to memref<16xf16>
    vector.print str "observed\0A"
    %c15 = arith.constant 15 : index
    %3 = memref.load %reinterpret_cast[%c15] : memref<16xf16>
    vector.print %3 : f16
    %cast = memref.cast %2 : memref<1xi64> to memref<*xi64>
    call @printMemrefI64(%cast) : (memref<*xi64>) -> ()
    scf.for %arg0 = %c0 to %c1 step %c1 {
      scf.for %arg1 = %c0 to %c17 step %c1 {
        %4 = memref.load %1[%arg0, %arg1] : memref<1x17xf16>
        vector.print %4 : f16
      }
    }
    return
  }
  func.func private @printMemrefI64(memref<*xi64>)
}

// CHECK: observed
// CHECK-NOT: {{^}}16{{$}}
