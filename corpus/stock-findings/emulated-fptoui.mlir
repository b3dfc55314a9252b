// Stock MLIR: `arith.fptoui` to an emulated type zero-extends, and signed ops expect the sign.
// Verdict: mismatch. In MLIR: 22.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xf32>, %arg1: memref<1xi16>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c867_i16 = arith.constant 867 : i16
      %0 = memref.load %arg0[%c0] : memref<1xf32>
      %1 = arith.fptoui %0 : f32 to i16
      %2 = arith.floordivsi %1, %c867_i16 : i16
      memref.store %2, %arg1[%c0] : memref<1xi16>
      gpu.return
    }
  }
  memref.global "private" @input : memref<1xf32> = dense<49848.5195>
  memref.global "private" @output : memref<1xi16> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @input : memref<1xf32>
    %1 = memref.get_global @output : memref<1xi16>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xf32>, %1 : memref<1xi16>)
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
// CHECK-NEXT: {{^}}-19{{$}}
