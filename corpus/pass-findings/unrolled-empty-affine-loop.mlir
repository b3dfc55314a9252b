// PASS: affine-loop-unroll
// mismatch: A loop whose upper bound is below its lower one is unrolled as if it had iterations.
// Pass: affine-loop-unroll. Shown by: IR.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1x25xi16>, %arg1: memref<1xi16>) kernel {
      %c0 = arith.constant 0 : index
      %c249_i16 = arith.constant 249 : i16
      %c32766_i16 = arith.constant 32766 : i16
      %c3 = arith.constant 3 : index
      %subview = memref.subview %arg0[%c0, 0] [1, 25] [1, 1] : memref<1x25xi16> to memref<25xi16, strided<[1], offset: ?>>
      %expand_shape = memref.expand_shape %subview [[0, 1]] output_shape [5, 5] : memref<25xi16, strided<[1], offset: ?>> into memref<5x5xi16, strided<[5, 1], offset: ?>>
      %0 = affine.for %arg2 = affine_map<()[s0] -> (1)>()[%c3] to affine_map<()[s0] -> (5)>()[%c3] iter_args(%arg3 = %c249_i16) -> (i16) {
        %c2049_i16 = arith.constant 2049 : i16
        %1 = affine.for %arg4 = affine_map<(d0)[s0] -> (d0 + 1)>(%arg2)[%c3] to affine_map<(d0)[s0] -> (1)>(%arg2)[%c3] iter_args(%arg5 = %c2049_i16) -> (i16) {
          %2 = affine.load %expand_shape[(-%arg2 + symbol(%c3)) mod 2, %arg4] : memref<5x5xi16, strided<[5, 1], offset: ?>>
          affine.yield %2 : i16
        }
        memref.store %1, %arg1[%c0] : memref<1xi16>
        affine.yield %c32766_i16 : i16
      }
      gpu.return
    }
  }
  memref.global "private" @output : memref<1x25xi16> = dense<0>
  memref.global "private" @output2 : memref<1xi16> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c25 = arith.constant 25 : index
    %0 = memref.get_global @output : memref<1x25xi16>
    %1 = memref.get_global @output2 : memref<1xi16>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1x25xi16>, %1 : memref<1xi16>)
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %2 = memref.load %1[%arg0] : memref<1xi16>
      vector.print %2 : i16
    }
    scf.for %arg0 = %c0 to %c1 step %c1 {
      scf.for %arg1 = %c0 to %c25 step %c1 {
        %2 = memref.load %0[%arg0, %arg1] : memref<1x25xi16>
        vector.print %2 : i16
      }
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(any(affine-loop-unroll),gpu.module(any(affine-loop-unroll)))' | FileCheck %s
// CHECK-NOT: {{.*}} = affine.apply {{.*}}({{.*}})
