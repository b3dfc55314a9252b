!out_f16 = memref<32x3xf16>
!in_i1 = memref<32x1xi1>
!in_f16 = memref<32x1xf16>
!out_i32 = memref<32x1xi32>
!in_i32_2 = memref<20x1xi32>
!out_i32_2 = memref<20x1xi32>
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_function5(%v2: i1, %v3: f16, %v4: f16, %out_f16: !out_f16, %v0: index) -> (i1) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %v6 = arith.addf %v4, %v4 : f16
      memref.store %v3, %out_f16[%v0, %c0] : !out_f16
      memref.store %v4, %out_f16[%v0, %c1] : !out_f16
      memref.store %v6, %out_f16[%v0, %c2] : !out_f16
      func.return %v2 : i1
    }
    gpu.func @kernel(%out_f16: !out_f16, %in_i1: !in_i1, %in_f16: !in_f16, %out_i32: !out_i32) kernel {
      %v0 = gpu.thread_id x
      %c0 = arith.constant 0 : index
      %v1 = gpu.global_id x
      %v7 = memref.load %in_i1[%v0, %c0] : !in_i1
      %v8 = arith.constant 3.0 : f16
      %v9 = memref.load %in_f16[%v0, %c0] : !in_f16
      %v10 = func.call @kernel_function5(%v7, %v8, %v9, %out_f16, %v0) : (i1, f16, f16, !out_f16, index) -> (i1)
      %v11 = arith.index_cast %v1 : index to i32
      %v12 = arith.extui %v10 : i1 to i32
      %v13 = arith.addi %v11, %v12 : i32
      memref.store %v13, %out_i32[%v0, %c0] : !out_i32
      gpu.return
    }
  }
  gpu.module @module2 {
    gpu.func @kernel_2(%out_i32: !out_i32, %in_i32_2: !in_i32_2, %out_i32_2: !out_i32_2) kernel {
      %v0 = gpu.thread_id x
      %v1 = gpu.block_id z
      %c10 = arith.constant 10 : index
      %v2 = arith.muli %v1, %c10 : index
      %v3 = arith.addi %v2, %v0 : index
      %c32 = arith.constant 32 : index
      %c0 = arith.constant 0 : index
      %k13 = arith.constant 31 : i32
      %v4 = gpu.global_id x
      %v5 = gpu.global_id z
      %v6 = arith.remui %v3, %c32 : index
      %v7 = memref.load %out_i32[%v6, %c0] : !out_i32
      %v8 = memref.load %in_i32_2[%v3, %c0] : !in_i32_2
      %v9 = arith.index_cast %v4 : index to i32
      %v10 = arith.index_cast %v5 : index to i32
      %v11 = arith.addi %v9, %v10 : i32
      %v12 = arith.addi %v11, %v7 : i32
      %v14 = arith.muli %v12, %k13 : i32
      %v15 = arith.addi %v14, %v8 : i32
      memref.store %v15, %out_i32_2[%v3, %c0] : !out_i32_2
      gpu.return
    }
  }
  func.func @main() {
    %n1 = arith.constant 1 : index
    %n2 = arith.constant 2 : index
    %n10 = arith.constant 10 : index
    %n32 = arith.constant 32 : index
    %out_f16 = memref.get_global @out_f16 : memref<32x3xf16>
    %in_i1 = memref.get_global @in_i1 : memref<32x1xi1>
    %in_f16 = memref.get_global @in_f16 : memref<32x1xf16>
    %out_i32 = memref.get_global @out_i32 : memref<32x1xi32>
    gpu.launch_func @module1::@kernel blocks in (%n1, %n1, %n1) threads in (%n32, %n1, %n1) args(%out_f16 : !out_f16, %in_i1 : !in_i1, %in_f16 : !in_f16, %out_i32 : !out_i32)
    %in_i32_2 = memref.get_global @in_i32_2 : memref<20x1xi32>
    %out_i32_2 = memref.get_global @out_i32_2 : memref<20x1xi32>
    %kernel_2_cell = memref.get_global @kernel_2_width : memref<index>
    %kernel_2_width = memref.load %kernel_2_cell[] : memref<index>
    gpu.launch_func @module2::@kernel_2 blocks in (%n1, %n1, %n2) threads in (%kernel_2_width, %n1, %n1) args(%out_i32 : !out_i32, %in_i32_2 : !in_i32_2, %out_i32_2 : !out_i32_2)
    %out_f16_unranked = memref.cast %out_f16 : memref<32x3xf16> to memref<*xf16>
    func.call @printMemrefF16(%out_f16_unranked) : (memref<*xf16>) -> ()
    %out_i32_unranked = memref.cast %out_i32 : memref<32x1xi32> to memref<*xi32>
    func.call @printMemrefI32(%out_i32_unranked) : (memref<*xi32>) -> ()
    %out_i32_2_unranked = memref.cast %out_i32_2 : memref<20x1xi32> to memref<*xi32>
    func.call @printMemrefI32(%out_i32_2_unranked) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefF16(memref<*xf16>) attributes {llvm.emit_c_interface}
  func.func private @printMemrefI32(memref<*xi32>)
  memref.global "private" @out_f16 : memref<32x3xf16> = dense<-7.0>
  memref.global "private" @in_i1 : memref<32x1xi1> = dense<[[true], [true], [false], [false], [false], [true], [true], [false], [false], [true], [true], [false], [false], [false], [false], [true], [false], [true], [false], [true], [false], [true], [false], [true], [true], [false], [false], [true], [false], [false], [true], [false]]>
  memref.global "private" @in_f16 : memref<32x1xf16> = dense<[[-2.75], [-3.25], [-0.5], [2.75], [-5.75], [-0.25], [-4.25], [5.5], [3.0], [1.5], [-6.25], [-7.5], [0.5], [2.5], [1.5], [-7.0], [3.0], [6.5], [6.25], [5.25], [-1.5], [7.25], [-5.0], [-2.75], [6.5], [0.75], [6.0], [-3.5], [-1.25], [-6.25], [1.5], [7.75]]>
  memref.global "private" @out_i32 : memref<32x1xi32> = dense<1>
  memref.global "private" @in_i32_2 : memref<20x1xi32> = dense<[[147021981], [11385243], [-5], [-2147483648], [807809965], [-2147483648], [0], [1023], [5576], [2147483646], [1230], [1879034712], [16384], [-26859880], [1700760000], [165904360], [1186484233], [1911923304], [0], [1532957844]]>
  memref.global "private" @out_i32_2 : memref<20x1xi32> = dense<1>
  memref.global "private" @kernel_2_width : memref<index> = dense<10>
}
