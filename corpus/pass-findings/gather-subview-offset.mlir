// PASS: test-vector-gather-lowering
// mismatch: A gather from a subview loses the subview's offset.
// Pass: test-vector-gather-lowering. Pattern: RemoveStrideFromGatherSource. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<4x4xindex>, %arg1: memref<4x1xindex>) {
    %cst = arith.constant dense<0> : vector<1xindex>
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    %cst_0 = arith.constant dense<true> : vector<1xi1>
    %subview = memref.subview %arg1[%c2, 0] [1, 1] [1, 1] : memref<4x1xindex> to memref<1xindex, strided<[1], offset: ?>>
    %cst_1 = arith.constant dense<0> : vector<1xi32>
    %0 = vector.gather %subview[%c0] [%cst_1], %cst_0, %cst : memref<1xindex, strided<[1], offset: ?>>, vector<1xi32>, vector<1xi1>, vector<1xindex> into vector<1xindex>
    vector.store %0, %arg0[%c2, %c2] : memref<4x4xindex>, vector<1xindex>
    return
  }
  memref.global "private" @output : memref<4x4xindex> = dense<0>
  memref.global "private" @output1 : memref<4x1xindex> = dense<[[0], [0], [-6], [0]]>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %0 = memref.get_global @output : memref<4x4xindex>
    %1 = memref.get_global @output1 : memref<4x1xindex>
    call @kernel(%0, %1) : (memref<4x4xindex>, memref<4x1xindex>) -> ()
    scf.for %arg0 = %c0 to %c4 step %c1 {
      scf.for %arg1 = %c0 to %c1 step %c1 {
        %2 = memref.load %1[%arg0, %arg1] : memref<4x1xindex>
        vector.print %2 : index
      }
    }
    scf.for %arg0 = %c0 to %c4 step %c1 {
      scf.for %arg1 = %c0 to %c4 step %c1 {
        %2 = memref.load %0[%arg0, %arg1] : memref<4x4xindex>
        vector.print %2 : index
      }
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-vector-gather-lowering),gpu.module(func.func(test-vector-gather-lowering)))' | mlir-opt -convert-vector-to-scf=full-unroll -expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-vector-to-llvm -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}18446744073709551610{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}18446744073709551610{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NOT: {{.}}
