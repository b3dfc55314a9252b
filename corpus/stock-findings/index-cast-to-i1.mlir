// Stock MLIR: `arith.index_cast` to i1 tests for zero, and does not truncate.
// Verdict: mismatch. In MLIR: 22.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi1>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c2_i32 = arith.constant 2 : i32
      %0 = arith.index_cast %c2_i32 : i32 to index
      %1 = arith.index_cast %0 : index to i1
      memref.store %1, %arg0[%c0] : memref<1xi1>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xi1> = dense<false>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1xi1>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi1>)
    vector.print str "observed\0A"
    %c0_0 = arith.constant 0 : index
    %1 = memref.load %0[%c0_0] : memref<1xi1>
    vector.print %1 : i1
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %2 = memref.load %0[%arg0] : memref<1xi1>
      vector.print %2 : i1
    }
    return
  }
}

// CHECK: observed
// CHECK-NEXT: {{^-?}}0{{$}}
