module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xf16>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %cst = arith.constant 4.250000e+00 : f16
      memref.store %cst, %arg0[%c0] : memref<1xf16>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xf16> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1xf16>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xf16>)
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

// RUN: mlir-opt-22 %s --pass-pipeline='builtin.module(test-convert-to-spirv{convert-gpu-modules=true nest-in-gpu-module=true run-signature-conversion=false run-vector-unrolling=false},gpu.module(spirv.module(spirv-lower-abi-attrs,spirv-update-vce)),spirv-attach-target,gpu-module-to-binary,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,finalize-memref-to-llvm,func.func(llvm-request-c-wrappers),gpu-to-llvm{use-bare-pointers-for-kernels intersperse-sizes-for-kernels},reconcile-unrealized-casts)' | mlir-runner-22 --entry-point-result=void --shared-libs=%vulkan_runtime,%mlir_runner_utils,%mlir_c_runner_utils | FileCheck %s
// CHECK: observed
// CHECK-NEXT: {{^}}4.25{{$}}
