// PASS: test-vector-transfer-unrolling-patterns
// invalid-ir: A gather of a rank above the tile's.
// Pass: test-vector-transfer-unrolling-patterns. Pattern: UnrollGatherPattern.
module attributes {gpu.container_module} {
  memref.global "private" @output : memref<1x12xindex> = dense<0>
  memref.global "private" @output1 : memref<1xindex> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c12 = arith.constant 12 : index
    %0 = memref.get_global @output : memref<1x12xindex>
    %1 = memref.get_global @output1 : memref<1xindex>
    gpu.launch blocks(%arg0, %arg1, %arg2) in (%arg6 = %c1, %arg7 = %c1, %arg8 = %c1) threads(%arg3, %arg4, %arg5) in (%arg9 = %c1, %arg10 = %c1, %arg11 = %c1) {
      %c0_0 = arith.constant 0 : index
      %cst = arith.constant dense<0> : vector<2x2x2xindex>
      %cst_1 = arith.constant dense<false> : vector<2x2x2xi1>
      %c2 = arith.constant 2 : index
      %subview = memref.subview %0[%c0_0, 0] [1, 12] [1, 1] : memref<1x12xindex> to memref<12xindex, strided<[1], offset: ?>>
      %expand_shape = memref.expand_shape %subview [[0, 1, 2]] output_shape [3, 2, 2] : memref<12xindex, strided<[1], offset: ?>> into memref<3x2x2xindex, strided<[4, 2, 1], offset: ?>>
      %base_buffer, %offset, %sizes:3, %strides:3 = memref.extract_strided_metadata %expand_shape : memref<3x2x2xindex, strided<[4, 2, 1], offset: ?>> -> memref<index>, index, index, index, index, index, index, index
      %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [%c0_0], sizes: [2, 2, %c2], strides: [4, %c2, 1] : memref<index> to memref<2x2x?xindex, strided<[4, ?, 1], offset: ?>>
      %cast = memref.cast %reinterpret_cast : memref<2x2x?xindex, strided<[4, ?, 1], offset: ?>> to memref<2x2x2xindex, strided<[?, ?, 1], offset: ?>>
      %collapse_shape = memref.collapse_shape %cast [[0, 1, 2]] : memref<2x2x2xindex, strided<[?, ?, 1], offset: ?>> into memref<8xindex, strided<[1], offset: ?>>
      %cst_2 = arith.constant dense<[[[0, 1], [2, 3]], [[4, 5], [6, 7]]]> : vector<2x2x2xi32>
      %2 = vector.gather %collapse_shape[%c0_0] [%cst_2], %cst_1, %cst : memref<8xindex, strided<[1], offset: ?>>, vector<2x2x2xi32>, vector<2x2x2xi1>, vector<2x2x2xindex> into vector<2x2x2xindex>
      %3 = vector.extract %2[0, 0, 0] : index from vector<2x2x2xindex>
      memref.store %3, %1[%c0_0] : memref<1xindex>
      gpu.terminator
    }
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %2 = memref.load %1[%arg0] : memref<1xindex>
      vector.print %2 : index
    }
    scf.for %arg0 = %c0 to %c1 step %c1 {
      scf.for %arg1 = %c0 to %c12 step %c1 {
        %2 = memref.load %0[%arg0, %arg1] : memref<1x12xindex>
        vector.print %2 : index
      }
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-vector-transfer-unrolling-patterns),gpu.module(func.func(test-vector-transfer-unrolling-patterns)))'
