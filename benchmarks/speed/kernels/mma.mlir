// c = a * b. Each block is one subgroup, and computes 32 by 32 elements as four matrices.
!factors = memref<2048x2048xf16>
!sums = memref<2048x2048xf32>
!A = !gpu.mma_matrix<16x16xf16, "AOp">
!B = !gpu.mma_matrix<16x16xf16, "BOp">
!C = !gpu.mma_matrix<16x16xf32, "COp">
gpu.module @kernels {
  gpu.func @main(%a: !factors, %b: !factors, %c: !sums) kernel
      attributes {known_block_size = array<i32: 32, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c16 = arith.constant 16 : index
    %c32 = arith.constant 32 : index
    %size = arith.constant 2048 : index
    %zero = arith.constant 0.0 : f32
    %x = gpu.block_id x
    %y = gpu.block_id y
    %left = arith.muli %x, %c32 : index
    %top = arith.muli %y, %c32 : index
    %right = arith.addi %left, %c16 : index
    %bottom = arith.addi %top, %c16 : index
    %none = gpu.subgroup_mma_constant_matrix %zero : !C
    %sums:4 = scf.for %k = %c0 to %size step %c16
        iter_args(%s00 = %none, %s01 = %none, %s10 = %none, %s11 = %none) -> (!C, !C, !C, !C) {
      %a0 = gpu.subgroup_mma_load_matrix %a[%top, %k] {leadDimension = 2048 : index} : !factors -> !A
      %a1 = gpu.subgroup_mma_load_matrix %a[%bottom, %k] {leadDimension = 2048 : index} : !factors -> !A
      %b0 = gpu.subgroup_mma_load_matrix %b[%k, %left] {leadDimension = 2048 : index} : !factors -> !B
      %b1 = gpu.subgroup_mma_load_matrix %b[%k, %right] {leadDimension = 2048 : index} : !factors -> !B
      %n00 = gpu.subgroup_mma_compute %a0, %b0, %s00 : !A, !B -> !C
      %n01 = gpu.subgroup_mma_compute %a0, %b1, %s01 : !A, !B -> !C
      %n10 = gpu.subgroup_mma_compute %a1, %b0, %s10 : !A, !B -> !C
      %n11 = gpu.subgroup_mma_compute %a1, %b1, %s11 : !A, !B -> !C
      scf.yield %n00, %n01, %n10, %n11 : !C, !C, !C, !C
    }
    gpu.subgroup_mma_store_matrix %sums#0, %c[%top, %left] {leadDimension = 2048 : index} : !C, !sums
    gpu.subgroup_mma_store_matrix %sums#1, %c[%top, %right] {leadDimension = 2048 : index} : !C, !sums
    gpu.subgroup_mma_store_matrix %sums#2, %c[%bottom, %left] {leadDimension = 2048 : index} : !C, !sums
    gpu.subgroup_mma_store_matrix %sums#3, %c[%bottom, %right] {leadDimension = 2048 : index} : !C, !sums
    gpu.return
  }
}
