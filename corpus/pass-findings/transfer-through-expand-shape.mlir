// PASS: fold-memref-alias-ops
// mismatch: A transfer through `expand_shape` reads on where it should give padding.
// Pass: fold-memref-alias-ops. Pattern: LoadOpOfExpandShapeOpFolder. Shown by: runner.
module {
  func.func @kernel_2(%arg0: memref<5x16xf16>, %arg1: memref<1xf16>) {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %c3 = arith.constant 3 : index
    %cst = arith.constant -2.000000e+00 : f16
    %subview = memref.subview %arg0[%c4, 0] [1, 16] [1, 1] : memref<5x16xf16> to memref<16xf16, strided<[1], offset: ?>>
    %expand_shape = memref.expand_shape %subview [[0, 1]] output_shape [4, 4] : memref<16xf16, strided<[1], offset: ?>> into memref<4x4xf16, strided<[4, 1], offset: ?>>
    %0 = vector.transfer_read %expand_shape[%c0, %c3], %cst : memref<4x4xf16, strided<[4, 1], offset: ?>>, vector<4xf16>
    %1 = vector.extract %0[1] : f16 from vector<4xf16>
    memref.store %1, %arg1[%c0] : memref<1xf16>
    return
  }
  memref.global "private" @output : memref<1xf16> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @array1_f16_2 : memref<5x16xf16>
    %1 = memref.get_global @output : memref<1xf16>
    call @kernel_2(%0, %1) : (memref<5x16xf16>, memref<1xf16>) -> ()
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %2 = memref.load %1[%arg0] : memref<1xf16>
      vector.print %2 : f16 punctuation <comma>
      %3 = arith.bitcast %2 : f16 to i16
      vector.print %3 : i16
    }
    %c0_0 = arith.constant 0 : index
    %c1_1 = arith.constant 1 : index
    %c5 = arith.constant 5 : index
    scf.for %arg0 = %c0_0 to %c5 step %c1_1 {
      %c16 = arith.constant 16 : index
      scf.for %arg1 = %c0_0 to %c16 step %c1_1 {
        %2 = memref.load %0[%arg0, %arg1] : memref<5x16xf16>
        vector.print %2 : f16 punctuation <comma>
        %3 = arith.bitcast %2 : f16 to i16
        vector.print %3 : i16
      }
    }
    return
  }
  memref.global "private" @array1_f16_2 : memref<5x16xf16> = dense<0.000000e+00>
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(fold-memref-alias-ops)' | mlir-opt -convert-vector-to-scf=full-unroll -expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-vector-to-llvm -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}-2, -16384{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NEXT: {{^}}0, 0{{$}}
// CHECK-NOT: {{.}}
