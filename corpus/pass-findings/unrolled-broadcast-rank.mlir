// PASS: test-vector-unrolling-patterns
// invalid-ir: A broadcast of a scalar to a rank above the tile's.
// Pass: test-vector-unrolling-patterns. Pattern: UnrollBroadcastPattern.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body(%arg0: memref<1xi32>, %arg1: memref<1x28xi32>) {
      %c0 = arith.constant 0 : index
      %c20 = arith.constant 20 : index
      %0 = memref.load %arg0[%c0] : memref<1xi32>
      %1 = vector.broadcast %0 : i32 to vector<2x1x2x2xi32>
      %2 = vector.shape_cast %1 : vector<2x1x2x2xi32> to vector<8xi32>
      vector.store %2, %arg1[%c0, %c20] : memref<1x28xi32>, vector<8xi32>
      return
    }
    gpu.func @kernel(%arg0: memref<1xi32>, %arg1: memref<1x28xi32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
      func.call @kernel_body(%arg0, %arg1) : (memref<1xi32>, memref<1x28xi32>) -> ()
      gpu.return
    }
  }
  memref.global "private" @input1 : memref<1xi32> = dense<0>
  memref.global "private" @output : memref<1x28xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input1 : memref<1xi32>
    %1 = memref.get_global @output : memref<1x28xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi32>, %1 : memref<1x28xi32>)
    %cast = memref.cast %1 : memref<1x28xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-vector-unrolling-patterns),gpu.module(func.func(test-vector-unrolling-patterns)))'
