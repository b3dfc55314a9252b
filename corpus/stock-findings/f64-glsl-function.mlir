// Stock MLIR: f64 math becomes GLSL functions that take no f64.
// Verdict: invalid-spirv. In MLIR: 19, 20, 21, 22.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Float64], []>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xf64>, %arg1: memref<1xf64>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %0 = memref.load %arg0[%c0] : memref<1xf64>
      %1 = math.cos %0 : f64
      memref.store %1, %arg1[%c0] : memref<1xf64>
      gpu.return
    }
  }
  memref.global "private" @input : memref<1xf64> = dense<0.000000e+00>
  memref.global "private" @output : memref<1xf64> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input : memref<1xf64>
    %1 = memref.get_global @output : memref<1xf64>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xf64>, %1 : memref<1xf64>)
    %cast = memref.cast %1 : memref<1xf64> to memref<*xf64>
    call @printMemrefF64(%cast) : (memref<*xf64>) -> ()
    return
  }
  func.func private @printMemrefF64(memref<*xf64>)
}
