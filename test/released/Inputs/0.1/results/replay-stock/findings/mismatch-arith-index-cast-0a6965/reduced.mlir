module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %true = arith.constant true
      %0 = vector.broadcast %true : i1 to vector<1xi1>
      %1 = arith.index_cast %0 : vector<1xi1> to vector<1xindex>
      %2 = vector.extract %1[0] : index from vector<1xindex>
      %3 = arith.index_cast %2 : index to i32
      memref.store %3, %arg0[%c0] : memref<1xi32>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi32>)
    vector.print str "observed\0A"
    %c0 = arith.constant 0 : index
    %1 = memref.load %0[%c0] : memref<1xi32>
    vector.print %1 : i32
    %cast = memref.cast %0 : memref<1xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

// RUN: mlir-opt-22 %s --pass-pipeline='builtin.module(test-convert-to-spirv{convert-gpu-modules=true nest-in-gpu-module=true run-signature-conversion=false run-vector-unrolling=false},gpu.module(spirv.module(spirv-lower-abi-attrs,spirv-update-vce)),spirv-attach-target,gpu-module-to-binary,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,finalize-memref-to-llvm,func.func(llvm-request-c-wrappers),gpu-to-llvm{use-bare-pointers-for-kernels intersperse-sizes-for-kernels},reconcile-unrealized-casts)' | mlir-runner-22 --entry-point-result=void --shared-libs=%vulkan_runtime,%mlir_runner_utils,%mlir_c_runner_utils | FileCheck %s
// CHECK: observed
// CHECK-NEXT: {{^}}-1{{$}}
