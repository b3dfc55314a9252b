!in_i32 = memref<44x1xi32>
!out_i32 = memref<44x1xi32>
module attributes {gpu.container_module} {
  memref.global "private" @in_i32 : memref<44x1xi32> = dense<[[501441469], [1431655765], [6], [-991991662], [1373125305], [31], [2005765879], [100950166], [2147483647], [1], [-1548716685], [-1431655766], [-1], [1599884232], [-283435537], [65535], [201900333], [-2106100820], [-2147483648], [2], [910493257], [-663856976], [-2], [-183433498], [1619164309], [65536], [-1666248701], [154558074], [-2147483647], [3], [-566871073], [1101822462], [-7], [1803801660], [403800667], [2147483646], [0], [501441469], [1431655765], [6], [-991991662], [1373125305], [31], [2005765879]]>
  memref.global "private" @out_i32 : memref<44x1xi32> = dense<12345>
  gpu.module @kernels {
    gpu.func @test(%in_i32 : !in_i32, %out_i32 : !out_i32)  kernel {
      %c0 = arith.constant 0 : index
      %i = gpu.global_id x
      %x = memref.load %in_i32[%i, %c0] : !in_i32
      %result = gpu.all_reduce add %x {} : (i32) -> i32
      memref.store %result, %out_i32[%i, %c0] : !out_i32
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c11 = arith.constant 11 : index
    %in_i32 = memref.get_global @in_i32 : memref<44x1xi32>
    %out_i32 = memref.get_global @out_i32 : memref<44x1xi32>
    gpu.launch_func @kernels::@test blocks in (%c4, %c1, %c1) threads in (%c11, %c1, %c1) args(%in_i32 : !in_i32, %out_i32 : !out_i32)
    %out_i32_shown = memref.cast %out_i32 : memref<44x1xi32> to memref<*xi32>
    func.call @printMemrefI32(%out_i32_shown) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>) attributes {llvm.emit_c_interface}
}
