// Stock MLIR: `memref.atomic_rmw` on a packed buffer takes the index for a word's.
// Verdict: mismatch. In MLIR: 19, 20, 21, 22.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<3x3xi8>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c23_i8 = arith.constant 23 : i8
      %c2 = arith.constant 2 : index
      %c1 = arith.constant 1 : index
      %0 = memref.atomic_rmw addi %c23_i8, %arg0[%c2, %c1] : (i8, memref<3x3xi8>) -> i8
      gpu.return
    }
  }
  memref.global "private" @output : memref<3x3xi8> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<3x3xi8>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<3x3xi8>)
    %reinterpret_cast = memref.reinterpret_cast %0 to offset: [0], sizes: [8], strides: [1] : memref<3x3xi8> to memref<8xi8>
    vector.print str "observed\0A"
    %c7 = arith.constant 7 : index
    %1 = memref.load %reinterpret_cast[%c7] : memref<8xi8>
    vector.print %1 : i8
    scf.for %arg0 = %c0 to %c3 step %c1 {
      scf.for %arg1 = %c0 to %c3 step %c1 {
        %2 = memref.load %0[%arg0, %arg1] : memref<3x3xi8>
        vector.print %2 : i8
      }
    }
    return
  }
}

// CHECK: observed
// CHECK-NEXT: {{^}}23{{$}}
