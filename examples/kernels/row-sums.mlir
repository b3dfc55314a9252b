// Sums each row of a matrix, with one block of 8 threads to a row. It lacks a barrier, on purpose.
gpu.module @kernels {
  gpu.func @row_sums(%matrix: memref<?x8xf32>, %sums: memref<?xf32>)
      workgroup(%tile: memref<8xf32, #gpu.address_space<workgroup>>) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c8 = arith.constant 8 : index
    %zero = arith.constant 0.0 : f32
    %row = gpu.block_id x
    %thread = gpu.thread_id x
    %element = memref.load %matrix[%row, %thread] : memref<?x8xf32>
    memref.store %element, %tile[%thread] : memref<8xf32, #gpu.address_space<workgroup>>
    // gpu.barrier
    %is_first = arith.cmpi eq, %thread, %c0 : index
    scf.if %is_first {
      %sum = scf.for %i = %c0 to %c8 step %c1 iter_args(%partial = %zero) -> f32 {
        %term = memref.load %tile[%i] : memref<8xf32, #gpu.address_space<workgroup>>
        %next = arith.addf %partial, %term : f32
        scf.yield %next : f32
      }
      memref.store %sum, %sums[%row] : memref<?xf32>
    }
    gpu.return
  }
}
