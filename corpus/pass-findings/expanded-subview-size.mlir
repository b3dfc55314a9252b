// PASS: expand-strided-metadata
// invalid-ir: A subview with a dynamic size that is a constant.
// Pass: expand-strided-metadata. Pattern: SubviewFolder.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1x12xindex>) kernel {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c32 = arith.constant 32 : index
      %subview = memref.subview %arg0[%c0, 0] [1, 12] [1, 1] : memref<1x12xindex> to memref<12xindex, strided<[1], offset: ?>>
      %expand_shape = memref.expand_shape %subview [[0, 1, 2]] output_shape [2, 2, 3] : memref<12xindex, strided<[1], offset: ?>> into memref<2x2x3xindex, strided<[6, 3, 1], offset: ?>>
      %subview_0 = memref.subview %expand_shape[0, %c0, 1] [1, 1, 1] [%c1, 1, 1] : memref<2x2x3xindex, strided<[6, 3, 1], offset: ?>> to memref<1x1x1xindex, strided<[?, 3, 1], offset: ?>>
      %subview_1 = memref.subview %subview_0[0, 0, 0] [1, %c1, 1] [1, 1, %c1] : memref<1x1x1xindex, strided<[?, 3, 1], offset: ?>> to memref<?x1xindex, strided<[3, ?], offset: ?>>
      memref.store %c32, %subview_1[%c0, %c0] : memref<?x1xindex, strided<[3, ?], offset: ?>>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1x12xindex> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c12 = arith.constant 12 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1x12xindex>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1x12xindex>)
    scf.for %arg0 = %c0 to %c1 step %c1 {
      scf.for %arg1 = %c0 to %c12 step %c1 {
        %1 = memref.load %0[%arg0, %arg1] : memref<1x12xindex>
        vector.print %1 : index
      }
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(expand-strided-metadata)'
