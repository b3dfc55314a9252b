module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %true = arith.constant true
      %cst = arith.constant dense<[true, false, false]> : vector<3xi1>
      %0 = vector.broadcast %true : i1 to vector<3xi1>
      %low, %high = arith.mulsi_extended %0, %cst : vector<3xi1>
      %1 = vector.extract %high[2] : i1 from vector<3xi1>
      %2 = arith.extui %1 : i1 to i32
      memref.store %2, %arg0[%c0] : memref<1xi32>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi32>)
    %cast = memref.cast %0 : memref<1xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

// RUN: mlir-opt-22 %s --pass-pipeline='builtin.module(test-convert-to-spirv{convert-gpu-modules=true nest-in-gpu-module=false run-signature-conversion=false run-vector-unrolling=false},spirv.module(spirv-lower-abi-attrs,spirv-update-vce))' | sed -n '/^  spirv.module/,/^  }/p' | mlir-translate-22 --no-implicit-module --serialize-spirv | spirv-val --target-env vulkan1.3 - 2>&1 | FileCheck %s --allow-empty
// CHECK-NOT: error
