// A float that is wrong in its last bits prints as the right one does, so the reproducer shows its
// bits. The compiler here adds 1.0000005 in place of 1.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: vksmith reduce %s --compiler="edit-spirv 's/OpConstant %%float 1$/&.0000005/'" -o reduced.mlir
// RUN: grep arith.bitcast reduced.mlir
// RUN: vksmith run reduced.mlir --compiler="edit-spirv 's/OpConstant %%float 1$/&.0000005/'" > wrong
// RUN: not FileCheck reduced.mlir < wrong
// RUN: vksmith run reduced.mlir | FileCheck reduced.mlir
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @add_one(%cell: memref<1xf32>) kernel {
      %c0 = arith.constant 0 : index
      %one = arith.constant 1.0 : f32
      %x = memref.load %cell[%c0] : memref<1xf32>
      %sum = arith.addf %x, %one : f32
      memref.store %sum, %cell[%c0] : memref<1xf32>
      gpu.return
    }
  }
  memref.global "private" @cell : memref<1xf32> = dense<0.25>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %cell = memref.get_global @cell : memref<1xf32>
    gpu.launch_func @kernels::@add_one blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
        args(%cell : memref<1xf32>)
    return
  }
}
