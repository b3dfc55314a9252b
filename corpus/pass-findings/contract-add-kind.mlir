// PASS: canonicalize
// mismatch: An addition is folded into a contraction whose kind is not `add`.
// Pass: canonicalize. Pattern: CanonicalizeContractAdd. Shown by: IR.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
      %c0 = arith.constant 0 : index
      %cst = arith.constant dense<true> : vector<2xi1>
      %true = arith.constant true
      %false = arith.constant false
      %cst_0 = arith.constant dense<[false, true]> : vector<2xi1>
      %0 = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<and>} %cst, %cst_0, %false : vector<2xi1>, vector<2xi1> into i1
      %1 = arith.addi %true, %0 : i1
      %2 = arith.extui %1 : i1 to i32
      memref.store %2, %arg0[%c0] : memref<1xi32>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi32>)
    %cast = memref.cast %0 : memref<1xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' | FileCheck %s
// CHECK: {{.*}} = arith.addi {{.*}}, {{.*}} : i1
