// PASS: scf-parallel-loop-tiling{parallel-loop-tile-sizes=3,2 no-min-max-bounds=true}
// mismatch: Tiling with no minimum loses iterations of a loop whose step is above 1.
// Pass: scf-parallel-loop-tiling. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<1x10xi32>) {
    %c0_i32 = arith.constant 0 : i32
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %c8 = arith.constant 8 : index
    %subview = memref.subview %arg0[%c0, 0] [1, 10] [1, 1] : memref<1x10xi32> to memref<10xi32, strided<[1], offset: ?>>
    scf.parallel (%arg1) = (%c0) to (%c8) step (%c2) {
      memref.store %c0_i32, %subview[%arg1] : memref<10xi32, strided<[1], offset: ?>>
      scf.reduce 
    }
    return
  }
  func.func @main() {
    %0 = memref.get_global @array26_i32 : memref<1x10xi32>
    call @kernel(%0) : (memref<1x10xi32>) -> ()
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c10 = arith.constant 10 : index
    scf.for %arg0 = %c0 to %c10 step %c1 {
      %1 = memref.load %0[%c0, %arg0] : memref<1x10xi32>
      vector.print %1 : i32
    }
    return
  }
  memref.global "private" @array26_i32 : memref<1x10xi32> = dense<[[0, 0, 0, 0, 1550199030, 0, 0, 0, 0, 0]]>
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-parallel-loop-tiling{parallel-loop-tile-sizes=3,2 no-min-max-bounds=true})' | mlir-opt -expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NOT: {{.}}
