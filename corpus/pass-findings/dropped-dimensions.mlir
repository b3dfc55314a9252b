// PASS: fold-memref-alias-ops
// compiler-crash: A subview's dropped dimensions cannot be worked out.
// Pass: fold-memref-alias-ops. Pattern: StoreOpOfSubViewOpFolder.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1x2xindex>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c2 = arith.constant 2 : index
      %cst = arith.constant dense<0> : vector<1xindex>
      %subview = memref.subview %arg0[%c0, 0] [1, 2] [1, 1] : memref<1x2xindex> to memref<2xindex, strided<[1], offset: ?>>
      %expand_shape = memref.expand_shape %subview [[0, 1, 2]] output_shape [2, 1, 1] : memref<2xindex, strided<[1], offset: ?>> into memref<2x1x1xindex, strided<[1, 1, 1], offset: ?>>
      %subview_0 = memref.subview %expand_shape[0, 0, 0] [1, 1, 1] [1, 1, %c2] : memref<2x1x1xindex, strided<[1, 1, 1], offset: ?>> to memref<1xindex, strided<[?], offset: ?>>
      vector.store %cst, %subview_0[%c0] : memref<1xindex, strided<[?], offset: ?>>, vector<1xindex>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1x2xindex> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1x2xindex>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1x2xindex>)
    scf.for %arg0 = %c0 to %c1 step %c1 {
      scf.for %arg1 = %c0 to %c2 step %c1 {
        %1 = memref.load %0[%arg0, %arg1] : memref<1x2xindex>
        vector.print %1 : index
      }
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(fold-memref-alias-ops)'
