// Almost no work, but each thread reads what another wrote in the launch before.
gpu.module @kernels {
  gpu.func @main(%from: memref<64xi32>, %to: memref<64xi32>, %number: i32) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c1 = arith.constant 1 : index
    %c63 = arith.constant 63 : index
    %three = arith.constant 3 : i32
    %i = gpu.thread_id x
    %next = arith.addi %i, %c1 : index
    %wrapped = arith.andi %next, %c63 : index
    %value = memref.load %from[%wrapped] : memref<64xi32>
    %tripled = arith.muli %value, %three : i32
    %result = arith.addi %tripled, %number : i32
    memref.store %result, %to[%i] : memref<64xi32>
    gpu.return
  }
}
