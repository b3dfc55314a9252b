// PASS: remove-dead-values
// mismatch: A function's live argument is removed.
// Pass: remove-dead-values. Shown by: IR.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_function3(%arg0: f16, %arg1: f16, %arg2: memref<2x6xf16>, %arg3: memref<2x8xf16>, %arg4: memref<2x3xindex>, %arg5: memref<2x14xf16>, %arg6: index) -> f16 {
      %c0 = arith.constant 0 : index
      %cst = arith.constant 0.000000e+00 : f16
      %c5 = arith.constant 5 : index
      %subview = memref.subview %arg2[%c0, 0] [1, 6] [1, 1] : memref<2x6xf16> to memref<6xf16, strided<[1], offset: ?>>
      %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %subview : memref<6xf16, strided<[1], offset: ?>> -> memref<f16>, index, index, index
      %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [%c0], sizes: [%sizes], strides: [%c0] : memref<f16> to memref<?xf16, strided<[?], offset: ?>>
      %0 = affine.load %reinterpret_cast[symbol(%c5)] : memref<?xf16, strided<[?], offset: ?>>
      memref.store %0, %arg5[%c0, %c0] : memref<2x14xf16>
      return %cst : f16
    }
    gpu.func @kernel(%arg0: memref<2x6xf16>, %arg1: memref<2x14xf16>, %arg2: memref<2x3xindex>, %arg3: f16, %arg4: memref<2x8xf16>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %cst = arith.constant -7.750000e+00 : f16
      %c0 = arith.constant 0 : index
      %0 = func.call @kernel_function3(%arg3, %cst, %arg0, %arg4, %arg2, %arg1, %c0) : (f16, f16, memref<2x6xf16>, memref<2x8xf16>, memref<2x3xindex>, memref<2x14xf16>, index) -> f16
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @array4_f16 : memref<2x6xf16>
    %1 = memref.get_global @out_f16 : memref<2x14xf16>
    %2 = memref.get_global @in_index : memref<2x3xindex>
    %3 = memref.get_global @in_f16 : memref<2x8xf16>
    %cst = arith.constant -5.500000e+00 : f16
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<2x6xf16>, %1 : memref<2x14xf16>, %2 : memref<2x3xindex>, %cst : f16, %3 : memref<2x8xf16>)
    %cast = memref.cast %0 : memref<2x6xf16> to memref<*xf16>
    call @printMemrefF16(%cast) : (memref<*xf16>) -> ()
    %cast_0 = memref.cast %1 : memref<2x14xf16> to memref<*xf16>
    call @printMemrefF16(%cast_0) : (memref<*xf16>) -> ()
    return
  }
  func.func private @printMemrefF16(memref<*xf16>) attributes {llvm.emit_c_interface}
  memref.global "private" @array4_f16 : memref<2x6xf16> = dense<0.000000e+00>
  memref.global "private" @out_f16 : memref<2x14xf16> = dense<[[-7.000000e+00, -7.000000e+00, -7.000000e+00, -7.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00], [0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00]]>
  memref.global "private" @in_index : memref<2x3xindex> = dense<0>
  memref.global "private" @in_f16 : memref<2x8xf16> = dense<0.000000e+00>
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)' | FileCheck %s
// CHECK-NOT: func.func private @kernel_function3({{.*}}: memref<2x14xf16>) {
