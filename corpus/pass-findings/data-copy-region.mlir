// PASS: affine-data-copy-generate
// mismatch: The fast buffer does not hold all that the loops use.
// Pass: affine-data-copy-generate. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<1xindex>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %alloc = memref.alloc() : memref<5x5xindex>
    %cst = arith.constant dense<[[-15, -14, -13, -12, -11], [-10, -9, -8, -7, -6], [-5, -4, -3, -2, -1], [0, 1, 2, 3, 4], [5, 6, 7, 8, 9]]> : vector<5x5xindex>
    vector.transfer_write %cst, %alloc[%c0, %c0] {in_bounds = [true, true]} : vector<5x5xindex>, memref<5x5xindex>
    affine.for %arg1 = max affine_map<()[s0] -> (s0 + 1, 2)>()[%c1] to affine_map<()[s0] -> (4)>()[%c1] {
      affine.for %arg2 = affine_map<(d0)[s0] -> (d0 + 1)>(%c0)[%c1] to affine_map<(d0)[s0] -> (0)>(%c0)[%c1] {
        affine.store %c0, %alloc[0, 0] : memref<5x5xindex>
      }
    }
    %0 = vector.transfer_read %alloc[%c0, %c0], %c0 {in_bounds = [true, true]} : memref<5x5xindex>, vector<5x5xindex>
    %1 = vector.extract %0[0, 0] : index from vector<5x5xindex>
    memref.store %1, %arg0[%c0] : memref<1xindex>
    return
  }
  memref.global "private" @output : memref<1xindex> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1xindex>
    call @kernel(%0) : (memref<1xindex>) -> ()
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %1 = memref.load %0[%arg0] : memref<1xindex>
      vector.print %1 : index
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-data-copy-generate),gpu.module(func.func(affine-data-copy-generate)))' | mlir-opt -convert-vector-to-scf=full-unroll -expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-vector-to-llvm -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}18446744073709551601{{$}}
// CHECK-NOT: {{.}}
