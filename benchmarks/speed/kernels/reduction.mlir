// Each thread sums elements a grid apart. Then each block halves its sums in workgroup memory.
!partial = memref<256xf32, #gpu.address_space<workgroup>>
gpu.module @kernels {
  gpu.func @main(%values: memref<?xf32>, %sums: memref<?xf32>) workgroup(%partial: !partial) kernel
      attributes {known_block_size = array<i32: 256, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c128 = arith.constant 128 : index
    %c256 = arith.constant 256 : index
    %zero = arith.constant 0.0 : f32
    %thread = gpu.thread_id x
    %first = gpu.global_id x
    %blocks = gpu.grid_dim x
    %threads = arith.muli %blocks, %c256 : index
    %size = memref.dim %values, %c0 : memref<?xf32>
    %own = scf.for %i = %first to %size step %threads iter_args(%sum = %zero) -> f32 {
      %value = memref.load %values[%i] : memref<?xf32>
      %next = arith.addf %sum, %value fastmath<contract> : f32
      scf.yield %next : f32
    }
    memref.store %own, %partial[%thread] : !partial
    gpu.barrier
    scf.while (%width = %c128) : (index) -> index {
      %goesOn = arith.cmpi ne, %width, %c0 : index
      scf.condition(%goesOn) %width : index
    } do {
    ^bb0(%width: index):
      %isActive = arith.cmpi ult, %thread, %width : index
      scf.if %isActive {
        %other = arith.addi %thread, %width : index
        %left = memref.load %partial[%thread] : !partial
        %right = memref.load %partial[%other] : !partial
        %both = arith.addf %left, %right fastmath<contract> : f32
        memref.store %both, %partial[%thread] : !partial
      }
      gpu.barrier
      %half = arith.shrui %width, %c1 : index
      scf.yield %half : index
    }
    %isFirst = arith.cmpi eq, %thread, %c0 : index
    scf.if %isFirst {
      %block = gpu.block_id x
      %total = memref.load %partial[%c0] : !partial
      memref.store %total, %sums[%block] : memref<?xf32>
    }
    gpu.return
  }
}
