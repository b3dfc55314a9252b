// c = a * b, through tiles of 16 by 16 in workgroup memory.
!matrix = memref<?x?xf32>
!tile = memref<16x16xf32, #gpu.address_space<workgroup>>
gpu.module @kernels {
  gpu.func @main(%a: !matrix, %b: !matrix, %c: !matrix)
      workgroup(%tileA: !tile, %tileB: !tile) kernel
      attributes {known_block_size = array<i32: 16, 16, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c16 = arith.constant 16 : index
    %zero = arith.constant 0.0 : f32
    %x = gpu.thread_id x
    %y = gpu.thread_id y
    %column = gpu.global_id x
    %row = gpu.global_id y
    %size = memref.dim %a, %c1 : !matrix
    %total = scf.for %start = %c0 to %size step %c16 iter_args(%before = %zero) -> f32 {
      %columnOfA = arith.addi %start, %x : index
      %fromA = memref.load %a[%row, %columnOfA] : !matrix
      %rowOfB = arith.addi %start, %y : index
      %fromB = memref.load %b[%rowOfB, %column] : !matrix
      memref.store %fromA, %tileA[%y, %x] : !tile
      memref.store %fromB, %tileB[%y, %x] : !tile
      gpu.barrier
      %after = scf.for %k = %c0 to %c16 step %c1 iter_args(%sum = %before) -> f32 {
        %left = memref.load %tileA[%y, %k] : !tile
        %right = memref.load %tileB[%k, %x] : !tile
        %product = arith.mulf %left, %right fastmath<contract> : f32
        %next = arith.addf %sum, %product fastmath<contract> : f32
        scf.yield %next : f32
      }
      gpu.barrier
      scf.yield %after : f32
    }
    memref.store %total, %c[%row, %column] : !matrix
    gpu.return
  }
}
