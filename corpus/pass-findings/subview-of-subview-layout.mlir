// PASS: fold-memref-alias-ops
// invalid-ir: Two subviews, of which the first drops a dimension.
// Pass: fold-memref-alias-ops. Pattern: SubViewOfSubViewFolder.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel() kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c4 = arith.constant 4 : index
      %alloca = memref.alloca() : memref<2x4xi1>
      %reinterpret_cast = memref.reinterpret_cast %alloca to offset: [0], sizes: [2, %c4], strides: [4, %c1] : memref<2x4xi1> to memref<2x?xi1, strided<[4, ?]>>
      %subview = memref.subview %reinterpret_cast[%c0, 0] [1, 4] [1, 1] : memref<2x?xi1, strided<[4, ?]>> to memref<4xi1, strided<[?], offset: ?>>
      %subview_0 = memref.subview %subview[0] [4] [1] : memref<4xi1, strided<[?], offset: ?>> to memref<4xi1, strided<[?], offset: ?>>
      %alloc = memref.alloc() : memref<4xi1, 5>
      memref.copy %alloc, %subview_0 : memref<4xi1, 5> to memref<4xi1, strided<[?], offset: ?>>
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(fold-memref-alias-ops)'
