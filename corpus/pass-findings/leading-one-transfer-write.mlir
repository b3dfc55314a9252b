// PASS: test-vector-to-vector-lowering
// mismatch: A leading unit dimension that is out of bounds is dropped from a write.
// Pass: test-vector-to-vector-lowering. Pattern: CastAwayTransferWriteLeadingOneDim. Shown by: IR.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body(%arg0: memref<4x8xi8>) {
      %cst = arith.constant dense<true> : vector<2x1xi1>
      %c3 = arith.constant 3 : index
      %subview = memref.subview %arg0[%c3, 0] [1, 8] [1, 1] : memref<4x8xi8> to memref<8xi8, strided<[1], offset: ?>>
      %expand_shape = memref.expand_shape %subview [[0, 1]] output_shape [2, 4] : memref<8xi8, strided<[1], offset: ?>> into memref<2x4xi8, strided<[4, 1], offset: ?>>
      %c1 = arith.constant 1 : index
      %c4 = arith.constant 4 : index
      %cst_0 = arith.constant dense<[[9, -8]]> : vector<1x2xi8>
      vector.transfer_write %cst_0, %expand_shape[%c1, %c4], %cst {permutation_map = affine_map<(d0, d1) -> (d1, d0)>} : vector<1x2xi8>, memref<2x4xi8, strided<[4, 1], offset: ?>>
      return
    }
    gpu.func @kernel(%arg0: memref<4x8xi8>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      func.call @kernel_body(%arg0) : (memref<4x8xi8>) -> ()
      gpu.return
    }
  }
  memref.global "private" @output : memref<4x8xi8> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c8 = arith.constant 8 : index
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %0 = memref.get_global @output : memref<4x8xi8>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<4x8xi8>)
    scf.for %arg0 = %c0 to %c4 step %c1 {
      scf.for %arg1 = %c0 to %c8 step %c1 {
        %1 = memref.load %0[%arg0, %arg1] : memref<4x8xi8>
        vector.print %1 : i8
      }
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-vector-to-vector-lowering),gpu.module(func.func(test-vector-to-vector-lowering)))' | FileCheck %s
// CHECK-NOT: vector.transfer_write {{.*}}, {{.*}}[{{.*}}, {{.*}}] {permutation_map = {{.*}}
