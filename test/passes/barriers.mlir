// 264 orders workgroup memory, and 328 buffers as well.
// RUN: vksmith compile %s --device=reference -o - | spirv-dis | FileCheck %s

// No buffer has been written yet, so one barrier after the loop orders them.
// CHECK: OpLoopMerge
// CHECK: OpControlBarrier {{.*}}_264
// CHECK: OpControlBarrier {{.*}}_328

// The write of one trip comes before the barrier of the next.
// CHECK: OpLoopMerge
// CHECK: OpControlBarrier {{.*}}_328
// CHECK: OpAtomicIAdd

// CHECK: OpLoopMerge
// CHECK: OpControlBarrier {{.*}}_328
// CHECK-NOT: OpControlBarrier
gpu.module @kernels {
  gpu.func @k(%data: memref<i32>, %trips: index) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %zero = arith.constant 0 : i32
    %total = scf.for %i = %c0 to %trips step %c1 iter_args(%sum = %zero) -> i32 {
      %term = memref.load %data[] : memref<i32>
      %next = arith.addi %sum, %term : i32
      gpu.barrier
      scf.yield %next : i32
    }
    scf.for %i = %c0 to %trips step %c1 {
      gpu.barrier
      %old = memref.atomic_rmw addi %total, %data[] : (i32, memref<i32>) -> i32
    }
    scf.for %i = %c0 to %trips step %c1 {
      gpu.barrier
    }
    gpu.return
  }
}
