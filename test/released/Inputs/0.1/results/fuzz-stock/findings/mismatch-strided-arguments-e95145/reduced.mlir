module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<34x2xi1, strided<[10, 1], offset: 7>>, %arg1: memref<1xi1>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c7 = arith.constant 7 : index
      %0 = memref.load %arg0[%c7, %c0] : memref<34x2xi1, strided<[10, 1], offset: 7>>
      memref.store %0, %arg1[%c0] : memref<1xi1>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xi1> = dense<false>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @in_i1 : memref<69x5xi1>
    %subview = memref.subview %0[1, 2] [34, 2] [2, 1] : memref<69x5xi1> to memref<34x2xi1, strided<[10, 1], offset: 7>>
    %1 = memref.get_global @output : memref<1xi1>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%subview : memref<34x2xi1, strided<[10, 1], offset: 7>>, %1 : memref<1xi1>)
    vector.print str "observed\0A"
    %c0_0 = arith.constant 0 : index
    %2 = memref.load %1[%c0_0] : memref<1xi1>
    vector.print %2 : i1
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %3 = memref.load %1[%arg0] : memref<1xi1>
      vector.print %3 : i1
    }
    return
  }
  memref.global "private" @in_i1 : memref<69x5xi1> = dense<"0x0000000000F0FFFBE7BF7F000000000000000000000000000000000000000000000000000000000000000000">
}

// RUN: vksmith run --pipeline=stock %s | FileCheck %s
// CHECK: observed
// CHECK-NEXT: {{^}}1{{$}}
