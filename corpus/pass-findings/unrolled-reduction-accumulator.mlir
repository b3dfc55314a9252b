// PASS: test-vector-unrolling-patterns
// mismatch: An unrolled reduction loses its accumulator.
// Pass: test-vector-unrolling-patterns. Pattern: UnrollReductionPattern. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<1xi32>) {
    %c0 = arith.constant 0 : index
    %cst = arith.constant dense<[0, 1, 2, 3]> : vector<4xindex>
    %c268435456 = arith.constant 268435456 : index
    %0 = vector.reduction <add>, %cst, %c268435456 : vector<4xindex> into index
    %1 = arith.index_cast %0 : index to i32
    memref.store %1, %arg0[%c0] : memref<1xi32>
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

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-vector-unrolling-patterns),gpu.module(func.func(test-vector-unrolling-patterns)))' | mlir-opt -convert-vector-to-scf=full-unroll -expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-vector-to-llvm -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}268435462{{$}}
// CHECK-NOT: {{.}}
