// PASS: test-affine-loop-unswitch
// invalid-ir: A condition is hoisted above what it uses.
// Pass: test-affine-loop-unswitch.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xindex>, %arg1: memref<1xf32>, %arg2: memref<1x10xf32>) kernel {
      %c0 = arith.constant 0 : index
      %cst = arith.constant 6.750000e+00 : f32
      %cst_0 = arith.constant 5.250000e+00 : f32
      %c3 = arith.constant 3 : index
      %0 = memref.load %arg0[%c0] : memref<1xindex>
      %subview = memref.subview %arg2[%c0, 0] [1, 10] [1, 1] : memref<1x10xf32> to memref<10xf32, strided<[1], offset: ?>>
      %cst_1 = arith.constant 5.000000e-01 : f32
      %1 = affine.for %arg3 = affine_map<()[s0] -> (0)>()[%0] to min affine_map<()[s0] -> (9, s0 + 3)>()[%0] step 3 iter_args(%arg4 = %cst_1) -> (f32) {
        affine.if affine_set<(d0)[s0] : (-4 == 0)>(%c0)[%0] {
        } else {
          affine.store %cst, %subview[symbol(%c3)] : memref<10xf32, strided<[1], offset: ?>>
        }
        affine.yield %cst_0 : f32
      }
      memref.store %1, %arg1[%c0] : memref<1xf32>
      gpu.return
    }
  }
  memref.global "private" @input2 : memref<1xindex> = dense<0>
  memref.global "private" @output : memref<1xf32> = dense<0.000000e+00>
  memref.global "private" @output1 : memref<1x10xf32> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input2 : memref<1xindex>
    %1 = memref.get_global @output : memref<1xf32>
    %2 = memref.get_global @output1 : memref<1x10xf32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xindex>, %1 : memref<1xf32>, %2 : memref<1x10xf32>)
    %cast = memref.cast %2 : memref<1x10xf32> to memref<*xf32>
    call @printMemrefF32(%cast) : (memref<*xf32>) -> ()
    %cast_0 = memref.cast %1 : memref<1xf32> to memref<*xf32>
    call @printMemrefF32(%cast_0) : (memref<*xf32>) -> ()
    return
  }
  func.func private @printMemrefF32(memref<*xf32>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(test-affine-loop-unswitch)'
