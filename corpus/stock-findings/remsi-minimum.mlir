// Stock MLIR: `arith.remsi` of the most negative value has the wrong sign.
// Verdict: mismatch. In MLIR: 19, 20, 21, 22.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int16], []>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @module3 {
    gpu.func @kernel_3(%arg0: memref<1xi16>, %arg1: memref<1xi16>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c16380_i16 = arith.constant 16380 : i16
      %0 = memref.load %arg0[%c0] : memref<1xi16>
      %1 = arith.remsi %0, %c16380_i16 : i16
      memref.store %1, %arg1[%c0] : memref<1xi16>
      gpu.return
    }
  }
  memref.global "private" @input : memref<1xi16> = dense<-32768>
  memref.global "private" @output : memref<1xi16> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @input : memref<1xi16>
    %1 = memref.get_global @output : memref<1xi16>
    gpu.launch_func  @module3::@kernel_3 blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi16>, %1 : memref<1xi16>)
    vector.print str "observed\0A"
    %c0_0 = arith.constant 0 : index
    %2 = memref.load %1[%c0_0] : memref<1xi16>
    vector.print %2 : i16
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %3 = memref.load %1[%arg0] : memref<1xi16>
      vector.print %3 : i16
    }
    return
  }
}

// CHECK: observed
// CHECK-NEXT: {{^}}-8{{$}}
