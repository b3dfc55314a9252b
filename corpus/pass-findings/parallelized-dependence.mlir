// PASS: affine-parallelize
// mismatch: A loop whose iterations store to one element is made parallel.
// Pass: affine-parallelize. Shown by: IR.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body(%arg0: memref<1x10xi32>) {
      %c2 = arith.constant 2 : index
      %c0 = arith.constant 0 : index
      %subview = memref.subview %arg0[%c0, 0] [1, 10] [1, 1] : memref<1x10xi32> to memref<10xi32, strided<[1], offset: ?>>
      affine.for %arg1 = affine_map<()[s0] -> (1)>()[%c2] to affine_map<()[s0] -> (10)>()[%c2] {
        affine.if affine_set<(d0)[s0] : (2 == 0, (d0 * 2 - 1) ceildiv 4 + 2 >= 0)>(%arg1)[%c2] {
        } else {
          %0 = arith.index_cast %arg1 : index to i32
          affine.store %0, %subview[0] : memref<10xi32, strided<[1], offset: ?>>
        }
      }
      return
    }
    gpu.func @kernel(%arg0: memref<1x10xi32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
      func.call @kernel_body(%arg0) : (memref<1x10xi32>) -> ()
      gpu.return
    }
  }
  memref.global "private" @output : memref<1x10xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1x10xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1x10xi32>)
    %cast = memref.cast %0 : memref<1x10xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-parallelize),gpu.module(func.func(affine-parallelize)))' | FileCheck %s
// CHECK-NOT: affine.parallel ({{.*}}) = (1) to (10) {
