// NVIDIA 580: in one kernel that holds many values at once, a store lands elsewhere in its buffer.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.4, [Shader, Float64], []>, #spirv.resource_limits<>>} {
  memref.global "private" @input : memref<48x11xf16> = dense<0.000000e+00>
  memref.global "private" @input1 : memref<48x17xf64> = dense<0.000000e+00>
  memref.global "private" @input2 : memref<48x29xi8> = dense<0>
  memref.global "private" @output2 : memref<48x8xi8> = dense<0>
  memref.global "private" @input3 : memref<48x3xindex> = dense<0>
  memref.global "private" @output3 : memref<48x19xf16> = dense<0.000000e+00>
  memref.global "private" @output4 : memref<48x31xf64> = dense<0.000000e+00>
  memref.global "private" @output5 : memref<48x2xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c19 = arith.constant 19 : index
    %c0 = arith.constant 0 : index
    %c48 = arith.constant 48 : index
    %c8 = arith.constant 8 : index
    %0 = memref.get_global @input : memref<48x11xf16>
    %1 = memref.get_global @input1 : memref<48x17xf64>
    %2 = memref.get_global @input2 : memref<48x29xi8>
    %3 = memref.get_global @output2 : memref<48x8xi8>
    %4 = memref.get_global @input3 : memref<48x3xindex>
    %5 = memref.get_global @output3 : memref<48x19xf16>
    %6 = memref.get_global @output4 : memref<48x31xf64>
    %7 = memref.get_global @output5 : memref<48x2xi32>
    gpu.launch_func  @main_kernel::@main_kernel blocks in (%c1, %c1, %c1) threads in (%c48, %c1, %c1)  args(%0 : memref<48x11xf16>, %1 : memref<48x17xf64>, %2 : memref<48x29xi8>, %3 : memref<48x8xi8>, %4 : memref<48x3xindex>, %5 : memref<48x19xf16>, %6 : memref<48x31xf64>, %7 : memref<48x2xi32>)
    %reinterpret_cast = memref.reinterpret_cast %6 to offset: [0], sizes: [31], strides: [1] : memref<48x31xf64> to memref<31xf64>
    vector.print str "observed\0A"
    %c30 = arith.constant 30 : index
    %8 = memref.load %reinterpret_cast[%c30] : memref<31xf64>
    vector.print %8 : f64
    %reinterpret_cast_0 = memref.reinterpret_cast %7 to offset: [0], sizes: [2], strides: [1] : memref<48x2xi32> to memref<2xi32>
    vector.print str "observed\0A"
    %c1_1 = arith.constant 1 : index
    %9 = memref.load %reinterpret_cast_0[%c1_1] : memref<2xi32>
    vector.print %9 : i32
    %cast = memref.cast %7 : memref<48x2xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    %cast_2 = memref.cast %6 : memref<48x31xf64> to memref<*xf64>
    call @printMemrefF64(%cast_2) : (memref<*xf64>) -> ()
    scf.for %arg0 = %c0 to %c48 step %c1 {
      scf.for %arg1 = %c0 to %c19 step %c1 {
        %10 = memref.load %5[%arg0, %arg1] : memref<48x19xf16>
        vector.print %10 : f16
      }
    }
    scf.for %arg0 = %c0 to %c1 step %c1 {
      scf.for %arg1 = %c0 to %c8 step %c1 {
        %10 = memref.load %3[%arg0, %arg1] : memref<48x8xi8>
        vector.print %10 : i8
      }
    }
    return
  }
  gpu.module @main_kernel {
    gpu.func @main_kernel(%arg0: memref<48x11xf16>, %arg1: memref<48x17xf64>, %arg2: memref<48x29xi8>, %arg3: memref<48x8xi8>, %arg4: memref<48x3xindex>, %arg5: memref<48x19xf16>, %arg6: memref<48x31xf64>, %arg7: memref<48x2xi32>) kernel attributes {known_block_size = array<i32: 48, 1, 1>, known_grid_size = array<i32: 1, 1, 1>} {
      %cst = arith.constant 0.000000e+00 : f16
      %thread_id_x = gpu.thread_id  x
      %c1 = arith.constant 1 : index
      %c0 = arith.constant 0 : index
      %c13 = arith.constant 13 : index
      %c9 = arith.constant 9 : index
      %c2 = arith.constant 2 : index
      %c3 = arith.constant 3 : index
      %c22 = arith.constant 22 : index
      %c30 = arith.constant 30 : index
      %c10 = arith.constant 10 : index
      %c11 = arith.constant 11 : index
      %global_id_x = gpu.global_id  x
      %0 = vector.load %arg0[%thread_id_x, %c0] : memref<48x11xf16>, vector<2xf16>
      %1 = vector.bitcast %0 : vector<2xf16> to vector<4xi8>
      %2 = vector.load %arg1[%thread_id_x, %c9] : memref<48x17xf64>, vector<8xf64>
      %cst_0 = arith.constant dense<[9, -3, 64, -1, -20, -127, 127, 4]> : vector<8xi8>
      %3 = vector.load %arg2[%thread_id_x, %c9] : memref<48x29xi8>, vector<4xi8>
      %4 = vector.insert_strided_slice %3, %cst_0 {offsets = [2], strides = [1]} : vector<4xi8> into vector<8xi8>
      %subview = memref.subview %arg3[%thread_id_x, 0] [1, 8] [1, 1] : memref<48x8xi8> to memref<8xi8, strided<[1], offset: ?>>
      %subview_1 = memref.subview %subview[3] [4] [1] : memref<8xi8, strided<[1], offset: ?>> to memref<4xi8, strided<[1], offset: ?>>
      %cast = memref.cast %subview_1 : memref<4xi8, strided<[1], offset: ?>> to memref<?xi8, strided<[?], offset: ?>>
      %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %cast : memref<?xi8, strided<[?], offset: ?>> -> memref<i8>, index, index, index
      %cst_2 = arith.constant -8.000000e+00 : f64
      %5 = vector.load %arg2[%thread_id_x, %c13] : memref<48x29xi8>, vector<8xi8>
      %cst_3 = arith.constant dense<[-33, 56, 8, 13, 29, -2, 86, 18]> : vector<8xi8>
      %low, %high = arith.mulsi_extended %4, %cst_3 : vector<8xi8>
      %6 = gpu.all_reduce  maximumf %cst {
      } : (f16) -> f16
      %7 = memref.load %arg4[%thread_id_x, %c2] : memref<48x3xindex>
      %8 = vector.create_mask %7 : vector<8xi1>
      %9 = vector.load %arg0[%thread_id_x, %c3] : memref<48x11xf16>, vector<8xf16>
      %10 = vector.maskedload %arg5[%thread_id_x, %offset], %8, %9 : memref<48x19xf16>, vector<8xi1>, vector<8xf16> into vector<8xf16>
      %11 = arith.index_cast %global_id_x : index to i32
      %12 = arith.extui %1 : vector<4xi8> to vector<4xi32>
      %13 = vector.reduction <add>, %12 : vector<4xi32> into i32
      %14 = arith.addi %11, %13 : i32
      vector.store %2, %arg6[%thread_id_x, %c22] : memref<48x31xf64>, vector<8xf64>
      memref.store %cst_2, %arg6[%thread_id_x, %c30] : memref<48x31xf64>
      %15 = arith.extui %5 : vector<8xi8> to vector<8xi32>
      %16 = vector.reduction <add>, %15 : vector<8xi32> into i32
      %17 = arith.addi %14, %16 : i32
      %18 = arith.extui %4 : vector<8xi8> to vector<8xi32>
      %cst_4 = arith.constant dense<[1, 3, 9, 19, 33, 51, 73, 99]> : vector<8xi32>
      %19 = arith.muli %18, %cst_4 : vector<8xi32>
      %20 = vector.reduction <add>, %19 : vector<8xi32> into i32
      %21 = arith.addi %17, %20 : i32
      %22 = arith.extsi %high : vector<8xi8> to vector<8xi32>
      %23 = vector.reduction <add>, %22 : vector<8xi32> into i32
      %24 = arith.addi %21, %23 : i32
      memref.store %6, %arg5[%thread_id_x, %c10] : memref<48x19xf16>
      vector.store %10, %arg5[%thread_id_x, %c11] : memref<48x19xf16>, vector<8xf16>
      memref.store %24, %arg7[%thread_id_x, %c1] : memref<48x2xi32>
      gpu.return
    }
  }
  func.func private @printMemrefF64(memref<*xf64>)
  func.func private @printMemrefI32(memref<*xi32>)
}

// CHECK: observed
// CHECK-NEXT: {{^}}10474{{$}}
