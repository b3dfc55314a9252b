// sums = a + scale * b, one element a thread.
gpu.module @kernels {
  gpu.func @main(%a: memref<?xf32>, %b: memref<?xf32>, %sums: memref<?xf32>, %scale: f32) kernel
      attributes {known_block_size = array<i32: 256, 1, 1>} {
    %c0 = arith.constant 0 : index
    %i = gpu.global_id x
    %size = memref.dim %sums, %c0 : memref<?xf32>
    %inside = arith.cmpi ult, %i, %size : index
    scf.if %inside {
      %left = memref.load %a[%i] : memref<?xf32>
      %right = memref.load %b[%i] : memref<?xf32>
      %scaled = arith.mulf %scale, %right fastmath<contract> : f32
      %sum = arith.addf %left, %scaled fastmath<contract> : f32
      memref.store %sum, %sums[%i] : memref<?xf32>
    }
    gpu.return
  }
}
