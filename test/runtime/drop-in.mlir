// Upstream's pipeline and runner, with our runtime. One module holds two kernels that take
// different numbers of buffers.
// RUN: mlir-opt %s -test-vulkan-runner-pipeline | %{runner} | FileCheck %s
// RUN: mlir-opt %{corpus}/features/upstream-style.mlir -test-vulkan-runner-pipeline \
// RUN:   | %{runner} | FileCheck %{corpus}/features/upstream-style.mlir
// RUN: vksmith run %s | FileCheck %s
// RUN: vksmith run %s --compiler='mlir-opt -test-vulkan-runner-pipeline' | FileCheck %s

// RUN: mlir-opt %s -test-vulkan-runner-pipeline \
// RUN:   | exits 2 env VK_DRIVER_FILES=/nonexistent %{runner} | FileCheck %s --check-prefix NONE
// NONE: vksmith: error: {{.*}}Vulkan

// CHECK: [13, 13, 13, 13]
#abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @square(%a: memref<4xi32>) kernel attributes {spirv.entry_point_abi = #abi} {
      %i = gpu.block_id x
      %x = memref.load %a[%i] : memref<4xi32>
      %square = arith.muli %x, %x : i32
      memref.store %square, %a[%i] : memref<4xi32>
      gpu.return
    }
    gpu.func @add(%a: memref<4xi32>, %b: memref<4xi32>) kernel
        attributes {spirv.entry_point_abi = #abi} {
      %i = gpu.block_id x
      %x = memref.load %a[%i] : memref<4xi32>
      %y = memref.load %b[%i] : memref<4xi32>
      %sum = arith.addi %x, %y : i32
      memref.store %sum, %b[%i] : memref<4xi32>
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %three = arith.constant 3 : i32
    %four = arith.constant 4 : i32
    %a = memref.alloc() : memref<4xi32>
    %b = memref.alloc() : memref<4xi32>
    %any_a = memref.cast %a : memref<4xi32> to memref<?xi32>
    %any_b = memref.cast %b : memref<4xi32> to memref<?xi32>
    call @fillResource1DInt(%any_a, %three) : (memref<?xi32>, i32) -> ()
    call @fillResource1DInt(%any_b, %four) : (memref<?xi32>, i32) -> ()
    gpu.launch_func @kernels::@square blocks in (%c4, %c1, %c1) threads in (%c1, %c1, %c1)
        args(%a : memref<4xi32>)
    gpu.launch_func @kernels::@add blocks in (%c4, %c1, %c1) threads in (%c1, %c1, %c1)
        args(%a : memref<4xi32>, %b : memref<4xi32>)
    %unranked = memref.cast %b : memref<4xi32> to memref<*xi32>
    call @printMemrefI32(%unranked) : (memref<*xi32>) -> ()
    return
  }
  func.func private @fillResource1DInt(memref<?xi32>, i32)
  func.func private @printMemrefI32(memref<*xi32>)
}
