module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  memref.global "private" @a : memref<4xi32> = dense<[1, 2, 3, 4]>
  memref.global "private" @b : memref<4xi32> = dense<[10, 20, 30, 40]>
  gpu.module @kernels {
    gpu.func @add(%a: memref<4xi32>, %b: memref<4xi32>) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 1, 1]>} {
      %i = gpu.thread_id x
      %x = memref.load %a[%i] : memref<4xi32>
      %y = memref.load %b[%i] : memref<4xi32>
      %sum = arith.addi %x, %y : i32
      memref.store %sum, %b[%i] : memref<4xi32>
      gpu.return
    }
  }
  func.func @main() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %a = memref.get_global @a : memref<4xi32>
    %b = memref.get_global @b : memref<4xi32>
    gpu.launch_func @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1)
        args(%a : memref<4xi32>, %b : memref<4xi32>)
    %shown1 = vector.load %b[%c0] : memref<4xi32>, vector<4xi32>
    vector.print %shown1 : vector<4xi32>
    return
  }
}
