// No two threads of a workgroup have both the same subgroup id and the same lane id, so no bit
// is set twice. lavapipe 22.3 starts lane ids again in each row of a 4x4 block.
// Verdict: mismatch. Pipeline: vksmith.
// CHECK: {{^}}16{{$}}
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @places(%count: memref<i32>)
        workgroup(%taken: memref<512xi32, #gpu.address_space<workgroup>>) kernel {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c512 = arith.constant 512 : index
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      %x = gpu.thread_id x
      %y = gpu.thread_id y
      %both = arith.ori %x, %y : index
      %first = arith.cmpi eq, %both, %c0 : index
      scf.if %first {
        scf.for %i = %c0 to %c512 step %c1 {
          memref.store %zero, %taken[%i] : memref<512xi32, #gpu.address_space<workgroup>>
        }
      }
      gpu.barrier
      %subgroup = gpu.subgroup_id : index
      %size = gpu.subgroup_size : index
      %lane = gpu.lane_id
      %start = arith.muli %subgroup, %size : index
      %place = arith.addi %start, %lane : index
      %old = memref.atomic_rmw ori %one, %taken[%place]
          : (i32, memref<512xi32, #gpu.address_space<workgroup>>) -> i32
      gpu.barrier
      scf.if %first {
        %total = scf.for %i = %c0 to %c512 step %c1 iter_args(%sum = %zero) -> i32 {
          %bit = memref.load %taken[%i] : memref<512xi32, #gpu.address_space<workgroup>>
          %next = arith.addi %sum, %bit : i32
          scf.yield %next : i32
        }
        memref.store %total, %count[] : memref<i32>
      }
      gpu.return
    }
  }
  memref.global "private" @count : memref<i32> = dense<0>
  func.func @main() {
    %one = arith.constant 1 : index
    %four = arith.constant 4 : index
    %count = memref.get_global @count : memref<i32>
    gpu.launch_func @kernels::@places blocks in (%one, %one, %one) threads in (%four, %four, %one)
        args(%count : memref<i32>)
    %result = memref.load %count[] : memref<i32>
    vector.print %result : i32
    return
  }
}
