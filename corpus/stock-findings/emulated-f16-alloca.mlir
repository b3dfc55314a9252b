// Stock MLIR: An allocation of emulated f16 gets half of its elements.
// Verdict: mismatch. In MLIR: 19, 20, 21, 22.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @kernels {
    gpu.func @test(%arg0: memref<1xi32>, %arg1: memref<1xf32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %cst = arith.constant -2.500000e+00 : f16
      %cst_0 = arith.constant 6.103520e-05 : f16
      %c1 = arith.constant 1 : index
      %alloca = memref.alloca() : memref<3xf16, #spirv.storage_class<Function>>
      %0 = memref.load %arg0[%c0] : memref<1xi32>
      %1 = arith.index_cast %0 : i32 to index
      memref.store %cst, %alloca[%c1] : memref<3xf16, #spirv.storage_class<Function>>
      memref.store %cst_0, %alloca[%1] : memref<3xf16, #spirv.storage_class<Function>>
      %2 = memref.load %alloca[%c1] : memref<3xf16, #spirv.storage_class<Function>>
      %3 = arith.extf %2 : f16 to f32
      memref.store %3, %arg1[%c0] : memref<1xf32>
      gpu.return
    }
  }
  memref.global "private" @input : memref<1xi32> = dense<2>
  memref.global "private" @output : memref<1xf32> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input : memref<1xi32>
    %1 = memref.get_global @output : memref<1xf32>
    gpu.launch_func  @kernels::@test blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi32>, %1 : memref<1xf32>)
    vector.print str "observed\0A"
    %c0 = arith.constant 0 : index
    %2 = memref.load %1[%c0] : memref<1xf32>
    vector.print %2 : f32
    %cast = memref.cast %1 : memref<1xf32> to memref<*xf32>
    call @printMemrefF32(%cast) : (memref<*xf32>) -> ()
    return
  }
  func.func private @printMemrefF32(memref<*xf32>) attributes {llvm.emit_c_interface}
}

// CHECK: observed
// CHECK-NEXT: {{^}}-2.5{{$}}
