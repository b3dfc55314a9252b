// PASS: affine-loop-fusion
// invalid-ir: A fused loop whose results are in use.
// Pass: affine-loop-fusion.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1x25xi64>, %arg1: memref<1x10xi32>) kernel {
      %c0_i32 = arith.constant 0 : i32
      %c0 = arith.constant 0 : index
      %c2 = arith.constant 2 : index
      %subview = memref.subview %arg0[%c0, 0] [1, 25] [1, 1] : memref<1x25xi64> to memref<25xi64, strided<[1], offset: ?>>
      %expand_shape = memref.expand_shape %subview [[0, 1]] output_shape [5, 5] : memref<25xi64, strided<[1], offset: ?>> into memref<5x5xi64, strided<[5, 1], offset: ?>>
      affine.for %arg2 = affine_map<()[s0] -> (0)>()[%c0] to affine_map<()[s0] -> (3)>()[%c0] {
        affine.for %arg3 = affine_map<(d0)[s0] -> (0)>(%arg2)[%c0] to affine_map<(d0)[s0] -> (3)>(%arg2)[%c0] {
          %0 = affine.load %expand_shape[%arg2, %arg3] : memref<5x5xi64, strided<[5, 1], offset: ?>>
          affine.store %0, %expand_shape[%arg2 + 1, %arg3] : memref<5x5xi64, strided<[5, 1], offset: ?>>
        }
      }
      %subview_0 = memref.subview %arg1[%c0, 0] [1, 10] [1, 1] : memref<1x10xi32> to memref<10xi32, strided<[1], offset: ?>>
      affine.for %arg2 = affine_map<()[s0] -> (0)>()[%c2] to affine_map<()[s0] -> (10)>()[%c2] {
        affine.store %c0_i32, %subview_0[%c0 * 2] : memref<10xi32, strided<[1], offset: ?>>
      }
      gpu.return
    }
  }
  memref.global "private" @output : memref<1x25xi64> = dense<0>
  memref.global "private" @output1 : memref<1x10xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1x25xi64>
    %1 = memref.get_global @output1 : memref<1x10xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1x25xi64>, %1 : memref<1x10xi32>)
    %cast = memref.cast %1 : memref<1x10xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    %cast_0 = memref.cast %0 : memref<1x25xi64> to memref<*xi64>
    call @printMemrefI64(%cast_0) : (memref<*xi64>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
  func.func private @printMemrefI64(memref<*xi64>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(affine-loop-fusion)'
