// Stock MLIR: The `spirv-*` clean-up passes merge the arms of an `scf.if` into an invalid `OpPhi`.
// Verdict: invalid-spirv. In MLIR: 22.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Float64], []>, #spirv.resource_limits<subgroup_size = 8>>, vksmith.passes = ["spirv-canonicalize-gl"]} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xf64>, %arg1: memref<1xf64>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %true = arith.constant true
      %0 = scf.if %true -> (f64) {
        %1 = memref.load %arg1[%c0] : memref<1xf64>
        scf.yield %1 : f64
      } else {
        %1 = memref.load %arg1[%c1] : memref<1xf64>
        scf.yield %1 : f64
      }
      memref.store %0, %arg0[%c0] : memref<1xf64>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xf64> = dense<0.000000e+00>
  memref.global "private" @input1 : memref<1xf64> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1xf64>
    %1 = memref.get_global @input1 : memref<1xf64>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xf64>, %1 : memref<1xf64>)
    %cast = memref.cast %0 : memref<1xf64> to memref<*xf64>
    call @printMemrefF64(%cast) : (memref<*xf64>) -> ()
    return
  }
  func.func private @printMemrefF64(memref<*xf64>)
}
