!in_i32 = memref<16x4xi32>
module attributes {gpu.container_module} {
  memref.global "private" @rows : memref<16x7xindex> = dense<[[501441469, 1431655765, 6, -991991662, 1373125305, 31, 2005765879], [100950166, 2147483647, 1, -1548716685, -1431655766, -1, 1599884232], [-283435537, 65535, 201900333, -2106100820, -2147483648, 2, 910493257], [-663856976, -2, -183433498, 1619164309, 65536, -1666248701, 154558074], [-2147483647, 3, -566871073, 1101822462, -7, 1803801660, 403800667], [2147483646, 0, 501441469, 1431655765, 6, -991991662, 1373125305], [31, 2005765879, 100950166, 2147483647, 1, -1548716685, -1431655766], [-1, 1599884232, -283435537, 65535, 201900333, -2106100820, -2147483648], [2, 910493257, -663856976, -2, -183433498, 1619164309, 65536], [-1666248701, 154558074, -2147483647, 3, -566871073, 1101822462, -7], [1803801660, 403800667, 2147483646, 0, 501441469, 1431655765, 6], [-991991662, 1373125305, 31, 2005765879, 100950166, 2147483647, 1], [-1548716685, -1431655766, -1, 1599884232, -283435537, 65535, 201900333], [-2106100820, -2147483648, 2, 910493257, -663856976, -2, -183433498], [1619164309, 65536, -1666248701, 154558074, -2147483647, 3, -566871073], [1101822462, -7, 1803801660, 403800667, 2147483646, 0, 501441469]]>
  memref.global "private" @in_i32 : memref<16x4xi32> = dense<[[0, 1431655765, -991991662, 31], [1, 100950166, 1, -1431655766], [2, 1599884232, 65535, -2106100820], [0, 2, -663856976, -183433498], [1, 65536, 154558074, 3], [2, 1101822462, 1803801660, 2147483646], [0, 501441469, 6, 1373125305], [1, 2005765879, 2147483647, -1548716685], [2, -1, -283435537, 201900333], [0, -2147483648, 910493257, -2], [1, 1619164309, -1666248701, -2147483647], [2, -566871073, -7, 403800667], [0, 0, 1431655765, -991991662], [1, 31, 100950166, 1], [2, -1431655766, 1599884232, 65535], [0, -2106100820, 2, -663856976]]>
  gpu.module @kernels {
    gpu.func @test(%rows : memref<16x7xindex>, %in_i32 : !in_i32)  kernel {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %c3 = arith.constant 3 : index
      %i = gpu.global_id x
      %0 = memref.load %in_i32[%i, %c0] : !in_i32
      %at = arith.index_cast %0 : i32 to index
      %1 = memref.load %in_i32[%i, %c1] : !in_i32
      %2 = arith.index_cast %1 : i32 to index
      %3 = memref.load %in_i32[%i, %c2] : !in_i32
      %4 = arith.index_cast %3 : i32 to index
      %5 = memref.load %in_i32[%i, %c3] : !in_i32
      %6 = arith.index_cast %5 : i32 to index
      %x = vector.from_elements %2, %4, %6 : vector<3xindex>
      vector.store %x, %rows[%i, %at] : memref<16x7xindex>, vector<3xindex>
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c8 = arith.constant 8 : index
    %rows = memref.get_global @rows : memref<16x7xindex>
    %in_i32 = memref.get_global @in_i32 : memref<16x4xi32>
    gpu.launch_func @kernels::@test blocks in (%c2, %c1, %c1) threads in (%c8, %c1, %c1) args(%rows : memref<16x7xindex>, %in_i32 : !in_i32)
    %rows_shown = memref.cast %rows : memref<16x7xindex> to memref<*xindex>
    func.call @printMemrefInd(%rows_shown) : (memref<*xindex>) -> ()
    return
  }
  func.func private @printMemrefInd(memref<*xindex>) attributes {llvm.emit_c_interface}
}
