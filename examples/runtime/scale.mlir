// The kernel that launch.c launches.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @scale(%values: memref<4xi32>, %factor: i32) kernel
        attributes {known_block_size = array<i32: 4, 1, 1>} {
      %i = gpu.thread_id x
      %value = memref.load %values[%i] : memref<4xi32>
      %scaled = arith.muli %value, %factor : i32
      memref.store %scaled, %values[%i] : memref<4xi32>
      gpu.return
    }
  }
}
