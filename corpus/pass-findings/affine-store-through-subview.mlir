// PASS: affine-fold-memref-alias-ops
// invalid-ir: An index is made of a subview's dynamic stride.
// Pass: affine-fold-memref-alias-ops. Pattern: AffineStoreOpOfSubViewOpFolder.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xindex>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
      %c0 = arith.constant 0 : index
      %c-9223372036854775808_i64 = arith.constant -9223372036854775808 : i64
      %c7_i64 = arith.constant 7 : i64
      %c2 = arith.constant 2 : index
      %c3 = arith.constant 3 : index
      %c9 = arith.constant 9 : index
      scf.for %arg1 = %c-9223372036854775808_i64 to %c-9223372036854775808_i64 step %c7_i64  : i64 {
        %alloc = memref.alloc() : memref<2x3x1xi64, 5>
        %memspacecast = memref.memory_space_cast %alloc : memref<2x3x1xi64, 5> to memref<2x3x1xi64>
        %0 = memref.load %arg0[%c0] : memref<1xindex>
        %subview = memref.subview %memspacecast[0, %c0, %c0] [%c2, %c3, %c0] [%c0, 1, %0] : memref<2x3x1xi64> to memref<?x?x?xi64, strided<[?, 1, ?], offset: ?>>
        affine.store %arg1, %subview[0, 2, symbol(%c9)] : memref<?x?x?xi64, strided<[?, 1, ?], offset: ?>>
      }
      gpu.return
    }
  }
  memref.global "private" @input : memref<1xindex> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input : memref<1xindex>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xindex>)
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(affine-fold-memref-alias-ops)'
