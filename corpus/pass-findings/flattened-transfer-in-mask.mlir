// PASS: test-vector-transfer-flatten-patterns
// invalid-ir: A transfer inside `vector.mask`.
// Pass: test-vector-transfer-flatten-patterns. Pattern: FlattenContiguousRowMajorTransferReadPattern.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body(%arg0: memref<1xi32>, %arg1: memref<1x2xi32>) {
      %c0 = arith.constant 0 : index
      %cst = arith.constant dense<false> : vector<2x1x1xi1>
      %c64_i32 = arith.constant 64 : i32
      %subview = memref.subview %arg1[%c0, 0] [1, 2] [1, 1] : memref<1x2xi32> to memref<2xi32, strided<[1], offset: ?>>
      %expand_shape = memref.expand_shape %subview [[0, 1, 2]] output_shape [2, 1, 1] : memref<2xi32, strided<[1], offset: ?>> into memref<2x1x1xi32, strided<[1, 1, 1], offset: ?>>
      %0 = vector.mask %cst { vector.transfer_read %expand_shape[%c0, %c0, %c0], %c64_i32 {in_bounds = [true, true, true]} : memref<2x1x1xi32, strided<[1, 1, 1], offset: ?>>, vector<2x1x1xi32> } : vector<2x1x1xi1> -> vector<2x1x1xi32>
      %1 = vector.extract %0[0, 0, 0] : i32 from vector<2x1x1xi32>
      memref.store %1, %arg0[%c0] : memref<1xi32>
      return
    }
    gpu.func @kernel(%arg0: memref<1xi32>, %arg1: memref<1x2xi32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
      func.call @kernel_body(%arg0, %arg1) : (memref<1xi32>, memref<1x2xi32>) -> ()
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xi32> = dense<0>
  memref.global "private" @output1 : memref<1x2xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1xi32>
    %1 = memref.get_global @output1 : memref<1x2xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi32>, %1 : memref<1x2xi32>)
    %cast = memref.cast %1 : memref<1x2xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    %cast_0 = memref.cast %0 : memref<1xi32> to memref<*xi32>
    call @printMemrefI32(%cast_0) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-vector-transfer-flatten-patterns),gpu.module(func.func(test-vector-transfer-flatten-patterns)))'
