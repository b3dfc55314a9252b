// PASS: affine-loop-tile{tile-size=3}
// mismatch: Tiling breaks a dependence.
// Pass: affine-loop-tile. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<1x10xf32>) {
    %c0 = arith.constant 0 : index
    %cst = arith.constant -8.000000e+00 : f32
    %subview = memref.subview %arg0[%c0, 0] [1, 10] [1, 1] : memref<1x10xf32> to memref<10xf32, strided<[1], offset: ?>>
    affine.for %arg1 = 0 to 9 {
      affine.for %arg2 = 0 to 10 {
        %0 = affine.load %subview[4] : memref<10xf32, strided<[1], offset: ?>>
        %1 = arith.addf %0, %cst : f32
        affine.store %1, %subview[%arg2] : memref<10xf32, strided<[1], offset: ?>>
      }
    }
    return
  }
  memref.global "private" @output : memref<1x10xf32> = dense<0.000000e+00>
  func.func @main() {
    %0 = memref.get_global @output : memref<1x10xf32>
    call @kernel(%0) : (memref<1x10xf32>) -> ()
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c10 = arith.constant 10 : index
    scf.for %arg0 = %c0 to %c10 step %c1 {
      %1 = memref.load %0[%c0, %arg0] : memref<1x10xf32>
      vector.print %1 : f32 punctuation <comma>
      %2 = arith.bitcast %1 : f32 to i32
      vector.print %2 : i32
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-tile{tile-size=3}),gpu.module(func.func(affine-loop-tile{tile-size=3})))' | mlir-opt -expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}-72, -1030750208{{$}}
// CHECK-NEXT: {{^}}-72, -1030750208{{$}}
// CHECK-NEXT: {{^}}-72, -1030750208{{$}}
// CHECK-NEXT: {{^}}-72, -1030750208{{$}}
// CHECK-NEXT: {{^}}-72, -1030750208{{$}}
// CHECK-NEXT: {{^}}-80, -1029701632{{$}}
// CHECK-NEXT: {{^}}-80, -1029701632{{$}}
// CHECK-NEXT: {{^}}-80, -1029701632{{$}}
// CHECK-NEXT: {{^}}-80, -1029701632{{$}}
// CHECK-NEXT: {{^}}-80, -1029701632{{$}}
// CHECK-NOT: {{.}}
