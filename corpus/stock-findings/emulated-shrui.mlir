// Stock MLIR: Emulated `arith.shrui` shifts in the sign.
// Verdict: mismatch. In MLIR: 19, 20, 21, 22.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_variable_pointers]>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi16>, %arg1: memref<1xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c13_i16 = arith.constant 13 : i16
      %0 = memref.load %arg0[%c0] : memref<1xi16>
      %1 = arith.shrui %0, %c13_i16 : i16
      %c6253_i16 = arith.constant 6253 : i16
      %2 = arith.cmpi sgt, %1, %c6253_i16 : i16
      %3 = arith.extui %2 : i1 to i32
      memref.store %3, %arg1[%c0] : memref<1xi32>
      gpu.return
    }
  }
  memref.global "private" @input : memref<1xi16> = dense<-8192>
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input : memref<1xi16>
    %1 = memref.get_global @output : memref<1xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi16>, %1 : memref<1xi32>)
    vector.print str "observed\0A"
    %c0 = arith.constant 0 : index
    %2 = memref.load %1[%c0] : memref<1xi32>
    vector.print %2 : i32
    %cast = memref.cast %1 : memref<1xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

// CHECK: observed
// CHECK-NEXT: {{^-?}}0{{$}}
