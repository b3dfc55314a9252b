// PASS: fold-memref-alias-ops
// mismatch: A two-dimensional store through `expand_shape` goes to other rows.
// Pass: fold-memref-alias-ops. Shown by: IR.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<2x4xi16>) kernel {
      %cst = arith.constant dense<[[-21492, -16385], [127, 883]]> : vector<2x2xi16>
      %c0 = arith.constant 0 : index
      %subview = memref.subview %arg0[%c0, 0] [1, 4] [1, 1] : memref<2x4xi16> to memref<4xi16, strided<[1], offset: ?>>
      %expand_shape = memref.expand_shape %subview [[0, 1]] output_shape [2, 2] : memref<4xi16, strided<[1], offset: ?>> into memref<2x2xi16, strided<[2, 1], offset: ?>>
      vector.store %cst, %expand_shape[%c0, %c0] : memref<2x2xi16, strided<[2, 1], offset: ?>>, vector<2x2xi16>
      gpu.return
    }
  }
  memref.global "private" @output : memref<2x4xi16> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %0 = memref.get_global @output : memref<2x4xi16>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<2x4xi16>)
    scf.for %arg0 = %c0 to %c2 step %c1 {
      scf.for %arg1 = %c0 to %c4 step %c1 {
        %1 = memref.load %0[%arg0, %arg1] : memref<2x4xi16>
        vector.print %1 : i16
      }
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(fold-memref-alias-ops)' | FileCheck %s
// CHECK-NOT: vector.store {{.*}}, {{.*}}[{{.*}}, {{.*}}] : memref<2x4xi16>, vector<2x2xi16>
