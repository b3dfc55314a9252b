// lavapipe 22.3: after barriers in a branch that no thread takes, the second subgroup's stores are lost.
// Verdict: mismatch. Pipeline: vksmith.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader], []>, #spirv.resource_limits<subgroup_size = 8>>} {
  memref.global "private" @input : memref<1xindex> = dense<0>
  memref.global "private" @input2 : memref<1x3xi1> = dense<[[true, false, false]]>
  memref.global "private" @output1 : memref<1x7xf16> = dense<0.000000e+00>
  memref.global "private" @output3 : memref<15x8xi1> = dense<false>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c8 = arith.constant 8 : index
    %c0 = arith.constant 0 : index
    %c15 = arith.constant 15 : index
    %c7 = arith.constant 7 : index
    %c10 = arith.constant 10 : index
    %0 = memref.get_global @input : memref<1xindex>
    %1 = memref.get_global @input2 : memref<1x3xi1>
    %2 = memref.get_global @output1 : memref<1x7xf16>
    %3 = memref.get_global @output3 : memref<15x8xi1>
    gpu.launch_func  @main_kernel::@main_kernel blocks in (%c1, %c1, %c1) threads in (%c10, %c1, %c1)  args(%0 : memref<1xindex>, %1 : memref<1x3xi1>, %2 : memref<1x7xf16>, %3 : memref<15x8xi1>)
    %reinterpret_cast = memref.reinterpret_cast %3 to offset: [0], sizes: [68], strides: [1] : memref<15x8xi1> to memref<68xi1>
    vector.print str "observed\0A"
    %c67 = arith.constant 67 : index
    %4 = memref.load %reinterpret_cast[%c67] : memref<68xi1>
    vector.print %4 : i1
    scf.for %arg0 = %c0 to %c15 step %c1 {
      scf.for %arg1 = %c0 to %c8 step %c1 {
        %5 = memref.load %3[%arg0, %arg1] : memref<15x8xi1>
        vector.print %5 : i1
      }
    }
    scf.for %arg0 = %c0 to %c1 step %c1 {
      scf.for %arg1 = %c0 to %c7 step %c1 {
        %5 = memref.load %2[%arg0, %arg1] : memref<1x7xf16>
        vector.print %5 : f16
      }
    }
    return
  }
  gpu.module @main_kernel {
    gpu.func @main_kernel(%arg0: memref<1xindex>, %arg1: memref<1x3xi1>, %arg2: memref<1x7xf16>, %arg3: memref<15x8xi1>) kernel attributes {known_block_size = array<i32: 10, 1, 1>, known_grid_size = array<i32: 1, 1, 1>} {
      %cst = arith.constant 0.000000e+00 : f16
      %c0 = arith.constant 0 : index
      %thread_id_x = gpu.thread_id  x
      %0 = memref.load %arg0[%c0] : memref<1xindex>
      %c5 = arith.constant 5 : index
      %1 = memref.load %arg1[%0, %c0] : memref<1x3xi1>
      scf.if %1 {
      } else {
        %2 = gpu.all_reduce  add %cst uniform {
        } : (f16) -> f16
        memref.store %2, %arg2[%thread_id_x, %c5] : memref<1x7xf16>
      }
      %subview = memref.subview %arg3[%thread_id_x, 0] [1, 8] [1, 1] : memref<15x8xi1> to memref<8xi1, strided<[1], offset: ?>>
      %subview_0 = memref.subview %subview[3] [4] [1] : memref<8xi1, strided<[1], offset: ?>> to memref<4xi1, strided<[1], offset: ?>>
      %true = arith.constant true
      memref.store %true, %subview_0[%c0] : memref<4xi1, strided<[1], offset: ?>>
      gpu.return
    }
  }
}

// CHECK: observed
// CHECK-NEXT: {{^}}1{{$}}
