// Stock MLIR: Emulated `arith.addui_extended` adds whole words.
// Verdict: mismatch. In MLIR: 19, 20, 21, 22.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi8>, %arg1: memref<1xi8>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c-127_i8 = arith.constant -127 : i8
      %0 = memref.load %arg0[%c0] : memref<1xi8>
      %sum, %overflow = arith.addui_extended %0, %c-127_i8 : i8, i1
      %sum_0, %overflow_1 = arith.addui_extended %c-127_i8, %sum : i8, i1
      %1 = arith.maxui %sum_0, %sum : i8
      memref.store %1, %arg1[%c0] : memref<1xi8>
      gpu.return
    }
  }
  memref.global "private" @input : memref<1xi8> = dense<-8>
  memref.global "private" @output : memref<1xi8> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @input : memref<1xi8>
    %1 = memref.get_global @output : memref<1xi8>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi8>, %1 : memref<1xi8>)
    vector.print str "observed\0A"
    %c0_0 = arith.constant 0 : index
    %2 = memref.load %1[%c0_0] : memref<1xi8>
    vector.print %2 : i8
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %3 = memref.load %1[%arg0] : memref<1xi8>
      vector.print %3 : i8
    }
    return
  }
}

// CHECK: observed
// CHECK-NEXT: {{^}}-6{{$}}
