// A program in the style of upstream's Vulkan tests: a target, an entry point ABI, buffers filled
// by the runtime's helpers, and one thread for each block.
module attributes {
  gpu.container_module,
  spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>
} {
  gpu.module @kernels {
    gpu.func @scale(%factors: memref<2xf32>, %counts: memref<2x3xi32>, %out: memref<1x2x3xf32>)
        kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %x = gpu.block_id x
      %y = gpu.block_id y
      %z = gpu.block_id z
      %factor = memref.load %factors[%y] : memref<2xf32>
      %count = memref.load %counts[%y, %x] : memref<2x3xi32>
      %real = arith.sitofp %count : i32 to f32
      %product = arith.mulf %factor, %real : f32
      memref.store %product, %out[%z, %y, %x] : memref<1x2x3xf32>
      gpu.return
    }
  }
  func.func @main() {
    %factors = memref.alloc() : memref<2xf32>
    %counts = memref.alloc() : memref<2x3xi32>
    %out = memref.alloc() : memref<1x2x3xf32>
    %factor = arith.constant 1.5 : f32
    %count = arith.constant 5 : i32
    %blank = arith.constant -1.0 : f32
    %any_factors = memref.cast %factors : memref<2xf32> to memref<?xf32>
    %any_counts = memref.cast %counts : memref<2x3xi32> to memref<?x?xi32>
    %any_out = memref.cast %out : memref<1x2x3xf32> to memref<?x?x?xf32>
    call @fillResource1DFloat(%any_factors, %factor) : (memref<?xf32>, f32) -> ()
    call @fillResource2DInt(%any_counts, %count) : (memref<?x?xi32>, i32) -> ()
    call @fillResource3DFloat(%any_out, %blank) : (memref<?x?x?xf32>, f32) -> ()
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    gpu.launch_func @kernels::@scale blocks in (%c2, %c2, %c1) threads in (%c1, %c1, %c1)
        args(%factors : memref<2xf32>, %counts : memref<2x3xi32>, %out : memref<1x2x3xf32>)
    // CHECK: [7.5, 7.5, -1]
    // CHECK-NEXT: [7.5, 7.5, -1]
    %any = memref.cast %out : memref<1x2x3xf32> to memref<*xf32>
    call @printMemrefF32(%any) : (memref<*xf32>) -> ()
    return
  }
  func.func private @fillResource1DFloat(memref<?xf32>, f32)
  func.func private @fillResource2DInt(memref<?x?xi32>, i32)
  func.func private @fillResource3DFloat(memref<?x?x?xf32>, f32)
  func.func private @printMemrefF32(memref<*xf32>)
}
