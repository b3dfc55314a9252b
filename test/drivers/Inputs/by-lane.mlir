// Subgroup and lane number the threads without gaps only if subgroups are full.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @k(%a0: memref<32xi32>) kernel {
      %one = arith.constant 1 : i32
      %sum = gpu.subgroup_reduce add %one : (i32) -> i32
      %subgroup = gpu.subgroup_id : index
      %size = gpu.subgroup_size : index
      %lane = gpu.lane_id
      %start = arith.muli %subgroup, %size : index
      %place = arith.addi %start, %lane : index
      memref.store %sum, %a0[%place] : memref<32xi32>
      gpu.return
    }
  }
  memref.global "private" @g0 : memref<32xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %n = arith.constant 32 : index
    %b0 = memref.get_global @g0 : memref<32xi32>
    gpu.launch_func @kernels::@k blocks in (%c1, %c1, %c1) threads in (%n, %c1, %c1) args(%b0 : memref<32xi32>)
    return
  }
}
