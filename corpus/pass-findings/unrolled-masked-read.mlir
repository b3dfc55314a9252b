// PASS: test-vector-transfer-unrolling-patterns
// mismatch: An unrolled read inside `vector.mask` gives another value.
// Pass: test-vector-transfer-unrolling-patterns. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<1x8xindex>, %arg1: memref<1xindex>) {
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    %subview = memref.subview %arg0[%c0, 0] [1, 8] [1, 1] : memref<1x8xindex> to memref<8xindex, strided<[1], offset: ?>>
    %expand_shape = memref.expand_shape %subview [[0, 1]] output_shape [2, 4] : memref<8xindex, strided<[1], offset: ?>> into memref<2x4xindex, strided<[4, 1], offset: ?>>
    %c1229010533 = arith.constant 1229010533 : index
    %0 = vector.create_mask %c2, %c4 : vector<2x4xi1>
    %1 = vector.mask %0 { vector.transfer_read %expand_shape[%c0, %c0], %c1229010533 : memref<2x4xindex, strided<[4, 1], offset: ?>>, vector<2x4xindex> } : vector<2x4xi1> -> vector<2x4xindex>
    %2 = vector.extract %1[0, 0] : index from vector<2x4xindex>
    memref.store %2, %arg1[%c0] : memref<1xindex>
    return
  }
  memref.global "private" @output : memref<1x8xindex> = dense<[[511, 0, 0, 0, 0, 0, 0, 0]]>
  memref.global "private" @output2 : memref<1xindex> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c8 = arith.constant 8 : index
    %0 = memref.get_global @output : memref<1x8xindex>
    %1 = memref.get_global @output2 : memref<1xindex>
    call @kernel(%0, %1) : (memref<1x8xindex>, memref<1xindex>) -> ()
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %2 = memref.load %1[%arg0] : memref<1xindex>
      vector.print %2 : index
    }
    scf.for %arg0 = %c0 to %c1 step %c1 {
      scf.for %arg1 = %c0 to %c8 step %c1 {
        %2 = memref.load %0[%arg0, %arg1] : memref<1x8xindex>
        vector.print %2 : index
      }
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-vector-transfer-unrolling-patterns),gpu.module(func.func(test-vector-transfer-unrolling-patterns)))' | mlir-opt -lower-vector-mask -convert-vector-to-scf=full-unroll -expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-vector-to-llvm -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}511{{$}}
// CHECK-NEXT: {{^}}511{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NOT: {{.}}
