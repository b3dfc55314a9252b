// NVIDIA 580: the compiler crashes on an atomic or of 0.
// Verdict: driver-crash. Pipeline: vksmith.
module attributes {gpu.container_module, vksmith.spirv_forms = ["pointers.comparisons"]} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi32>) workgroup(%arg1 : memref<15xi8, #gpu.address_space<workgroup>>) kernel {
      %c0 = arith.constant 0 : index
      %c87_i8 = arith.constant 87 : i8
      %c-91_i8 = arith.constant -91 : i8
      %c133316752_i32 = arith.constant 133316752 : i32
      memref.store %c87_i8, %arg1[%c0] : memref<15xi8, #gpu.address_space<workgroup>>
      %0 = memref.atomic_rmw maxs %c-91_i8, %arg1[%c0] : (i8, memref<15xi8, #gpu.address_space<workgroup>>) -> i8
      memref.store %c133316752_i32, %arg0[%c0] : memref<1xi32>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi32>)
    return
  }
}
