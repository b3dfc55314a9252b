// PASS: test-parallel-loop-unrolling{unroll-factors=2}
// mismatch: An unrolled parallel loop loses terms of its reduction.
// Pass: test-parallel-loop-unrolling. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<1xi32>) {
    %c0 = arith.constant 0 : index
    %c640309870_i32 = arith.constant 640309870 : i32
    %cst = arith.constant dense<[[-6, -5, -4, -3, -2], [-1, 0, 1, 2, 3], [4, 5, 6, 7, 8], [9, 10, 11, 12, 13], [14, 15, 16, 17, 18]]> : vector<5x5xi32>
    %c4 = arith.constant 4 : index
    %c1 = arith.constant 1 : index
    %c5 = arith.constant 5 : index
    %alloc = memref.alloc() : memref<5x5xi32>
    vector.transfer_write %cst, %alloc[%c0, %c0] {in_bounds = [true, true]} : vector<5x5xi32>, memref<5x5xi32>
    %0 = scf.parallel (%arg1, %arg2) = (%c0, %c0) to (%c5, %c4) step (%c1, %c1) init (%c640309870_i32) -> i32 {
      %1 = memref.load %alloc[%c0, %c0] : memref<5x5xi32>
      scf.reduce(%1 : i32) {
      ^bb0(%arg3: i32, %arg4: i32):
        %2 = arith.addi %arg3, %arg4 : i32
        scf.reduce.return %2 : i32
      }
    }
    memref.store %0, %arg0[%c0] : memref<1xi32>
    return
  }
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %0 = memref.get_global @output : memref<1xi32>
    call @kernel(%0) : (memref<1xi32>) -> ()
    %c0 = arith.constant 0 : index
    %1 = memref.load %0[%c0] : memref<1xi32>
    vector.print %1 : i32
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(test-parallel-loop-unrolling{unroll-factors=2})' | mlir-opt -convert-vector-to-scf=full-unroll -expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-vector-to-llvm -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}640309750{{$}}
// CHECK-NOT: {{.}}
