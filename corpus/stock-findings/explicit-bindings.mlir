// Stock MLIR: The launch binds in order, whatever `spirv.interface_var_abi` says.
// Verdict: mismatch. In MLIR: 22.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<38x7xi16> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 2)>}, %arg1: memref<38x6xi16> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0)>}, %arg2: memref<38x1xi32> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1)>}) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c3_i32 = arith.constant 3 : i32
      %c0 = arith.constant 0 : index
      memref.store %c3_i32, %arg2[%c0, %c0] : memref<38x1xi32>
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @in_i16 : memref<38x7xi16>
    %1 = memref.get_global @out_i16 : memref<38x6xi16>
    %2 = memref.get_global @out_i32 : memref<38x1xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<38x7xi16>, %1 : memref<38x6xi16>, %2 : memref<38x1xi32>)
    %reinterpret_cast = memref.reinterpret_cast %1 to offset: [0], sizes: [1], strides: [1] : memref<38x6xi16> to memref<1xi16>
    vector.print str "observed\0A"
    %c0 = arith.constant 0 : index
    %3 = memref.load %reinterpret_cast[%c0] : memref<1xi16>
    vector.print %3 : i16
    %cast = memref.cast %1 : memref<38x6xi16> to memref<*xi16>
    call @printMemrefI16(%cast) : (memref<*xi16>) -> ()
    %cast_0 = memref.cast %2 : memref<38x1xi32> to memref<*xi32>
    call @printMemrefI32(%cast_0) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI16(memref<*xi16>) attributes {llvm.emit_c_interface}
  func.func private @printMemrefI32(memref<*xi32>)
  memref.global "private" @in_i16 : memref<38x7xi16> = dense<0>
  memref.global "private" @out_i16 : memref<38x6xi16> = dense<0>
  memref.global "private" @out_i32 : memref<38x1xi32> = dense<0>
}

// CHECK: observed
// CHECK-NEXT: {{^-?}}0{{$}}
