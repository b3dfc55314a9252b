// PASS: canonicalize{top-down=false}
// invalid-ir: A rank-reducing subview gets another rank once its sizes are constants.
// Pass: canonicalize. Pattern: OpWithOffsetSizesAndStridesConstantArgumentFolder.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1x17xf16>) kernel {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %alloca = memref.alloca() : memref<1x1x1xf16>
      %subview = memref.subview %alloca[0, %c0, %c0] [%c1, 1, %c1] [%c2, %c1, 1] : memref<1x1x1xf16> to memref<?x?xf16, strided<[?, 1], offset: ?>>
      %subview_0 = memref.subview %subview[%c0, %c0] [1, %c1] [%c1, %c1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?xf16, strided<[?], offset: ?>>
      %subview_1 = memref.subview %subview_0[0] [1] [1] : memref<?xf16, strided<[?], offset: ?>> to memref<1xf16, strided<[?], offset: ?>>
      %0 = affine.load %subview_1[symbol(%c0)] : memref<1xf16, strided<[?], offset: ?>>
      affine.store %0, %arg0[symbol(%c0), 0] : memref<1x17xf16>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1x17xf16> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c17 = arith.constant 17 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1x17xf16>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1x17xf16>)
    scf.for %arg0 = %c0 to %c1 step %c1 {
      scf.for %arg1 = %c0 to %c17 step %c1 {
        %1 = memref.load %0[%arg0, %arg1] : memref<1x17xf16>
        vector.print %1 : f16
      }
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize{top-down=false})'
