!in_i32 = memref<16x1xi32>
!out_i32 = memref<16x1xi32>
module attributes {gpu.container_module} {
  memref.global "private" @in_i32 : memref<16x1xi32> = dense<[[0], [-1], [-1], [0], [-1], [-1], [0], [-1], [-1], [0], [-1], [-1], [0], [-1], [-1], [0]]>
  memref.global "private" @out_i32 : memref<16x1xi32> = dense<12345>
  gpu.module @kernels {
    gpu.func @test(%in_i32 : !in_i32, %out_i32 : !out_i32)  kernel {
      %c0 = arith.constant 0 : index
      %i = gpu.global_id x
      %0 = memref.load %in_i32[%i, %c0] : !in_i32
      %x = arith.trunci %0 : i32 to i1
      %result = arith.index_cast %x : i1 to index
      %1 = arith.index_cast %result : index to i32
      memref.store %1, %out_i32[%i, %c0] : !out_i32
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c8 = arith.constant 8 : index
    %in_i32 = memref.get_global @in_i32 : memref<16x1xi32>
    %out_i32 = memref.get_global @out_i32 : memref<16x1xi32>
    gpu.launch_func @kernels::@test blocks in (%c2, %c1, %c1) threads in (%c8, %c1, %c1) args(%in_i32 : !in_i32, %out_i32 : !out_i32)
    %out_i32_shown = memref.cast %out_i32 : memref<16x1xi32> to memref<*xi32>
    func.call @printMemrefI32(%out_i32_shown) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>) attributes {llvm.emit_c_interface}
}
