// PASS: fold-memref-alias-ops
// invalid-ir: A transfer inside `vector.mask`.
// Pass: fold-memref-alias-ops. Pattern: LoadOpOfSubViewOpFolder.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xindex>, %arg1: memref<1x8xi8>, %arg2: memref<1xi8>) kernel {
      %c0 = arith.constant 0 : index
      %cst = arith.constant dense<false> : vector<1xi1>
      %c1_i8 = arith.constant 1 : i8
      %subview = memref.subview %arg1[%c0, 0] [1, 8] [1, 1] : memref<1x8xi8> to memref<8xi8, strided<[1], offset: ?>>
      %subview_0 = memref.subview %subview[6] [1] [1] : memref<8xi8, strided<[1], offset: ?>> to memref<1xi8, strided<[1], offset: ?>>
      %0 = memref.load %arg0[%c0] : memref<1xindex>
      %1 = vector.mask %cst { vector.transfer_read %subview_0[%0], %c1_i8 {in_bounds = [true, true], permutation_map = affine_map<(d0) -> (d0, 0)>} : memref<1xi8, strided<[1], offset: ?>>, vector<1x1xi8> } : vector<1xi1> -> vector<1x1xi8>
      %2 = vector.extract %1[0, 0] : i8 from vector<1x1xi8>
      memref.store %2, %arg2[%c0] : memref<1xi8>
      gpu.return
    }
  }
  memref.global "private" @input : memref<1xindex> = dense<0>
  memref.global "private" @output : memref<1x8xi8> = dense<0>
  memref.global "private" @output2 : memref<1xi8> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c8 = arith.constant 8 : index
    %0 = memref.get_global @input : memref<1xindex>
    %1 = memref.get_global @output : memref<1x8xi8>
    %2 = memref.get_global @output2 : memref<1xi8>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xindex>, %1 : memref<1x8xi8>, %2 : memref<1xi8>)
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %3 = memref.load %2[%arg0] : memref<1xi8>
      vector.print %3 : i8
    }
    scf.for %arg0 = %c0 to %c1 step %c1 {
      scf.for %arg1 = %c0 to %c8 step %c1 {
        %3 = memref.load %1[%arg0, %arg1] : memref<1x8xi8>
        vector.print %3 : i8
      }
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(fold-memref-alias-ops)'
