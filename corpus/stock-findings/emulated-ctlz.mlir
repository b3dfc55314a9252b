// Stock MLIR: Emulated `math.ctlz` counts the zeros of the whole word.
// Verdict: mismatch. In MLIR: 22.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @kernels {
    gpu.func @test(%arg0: memref<1xi8>, %arg1: memref<1xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %0 = memref.load %arg0[%c0] : memref<1xi8>
      %1 = math.ctlz %0 : i8
      %2 = arith.extui %1 : i8 to i32
      memref.store %2, %arg1[%c0] : memref<1xi32>
      gpu.return
    }
  }
  memref.global "private" @input : memref<1xi8> = dense<0>
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input : memref<1xi8>
    %1 = memref.get_global @output : memref<1xi32>
    gpu.launch_func  @kernels::@test blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi8>, %1 : memref<1xi32>)
    vector.print str "observed\0A"
    %c0 = arith.constant 0 : index
    %2 = memref.load %1[%c0] : memref<1xi32>
    vector.print %2 : i32
    %cast = memref.cast %1 : memref<1xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>) attributes {llvm.emit_c_interface}
}

// CHECK: observed
// CHECK-NEXT: {{^}}8{{$}}
