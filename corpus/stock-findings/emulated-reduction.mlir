// Stock MLIR: An emulated `vector.reduction` does not wrap.
// Verdict: mismatch. In MLIR: 19, 20, 21, 22.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi16>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c1263_i16 = arith.constant 1263 : i16
      %cst = arith.constant dense<-32768> : vector<2xi16>
      %0 = vector.reduction <mul>, %cst : vector<2xi16> into i16
      %1 = arith.maxui %c1263_i16, %0 : i16
      memref.store %1, %arg0[%c0] : memref<1xi16>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xi16> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1xi16>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi16>)
    vector.print str "observed\0A"
    %c0_0 = arith.constant 0 : index
    %1 = memref.load %0[%c0_0] : memref<1xi16>
    vector.print %1 : i16
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %2 = memref.load %0[%arg0] : memref<1xi16>
      vector.print %2 : i16
    }
    return
  }
}

// CHECK: observed
// CHECK-NEXT: {{^}}1263{{$}}
