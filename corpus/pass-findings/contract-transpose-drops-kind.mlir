// PASS: test-vector-reduction-to-contract-patterns
// mismatch: A contraction that absorbs a transpose or a broadcast loses its kind.
// Pass: test-vector-reduction-to-contract-patterns. Pattern: CombineContractABTranspose. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<1xi16>) {
    %c0 = arith.constant 0 : index
    %cst = arith.constant dense<5111> : vector<1x1x2xi16>
    %cst_0 = arith.constant dense<-6> : vector<3x1x2x1xi16>
    %cst_1 = arith.constant dense<[-4, -32768, 1]> : vector<3xi16>
    %0 = vector.transpose %cst_0, [3, 1, 2, 0] : vector<3x1x2x1xi16> to vector<1x1x2x3xi16>
    %1 = vector.contract {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d1, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d1, d2, d3, d0)>, affine_map<(d0, d1, d2, d3) -> (d0)>], iterator_types = ["parallel", "reduction", "reduction", "reduction"], kind = #vector.kind<mul>} %cst, %0, %cst_1 : vector<1x1x2xi16>, vector<1x1x2x3xi16> into vector<3xi16>
    %2 = vector.extract %1[0] : i16 from vector<3xi16>
    memref.store %2, %arg0[%c0] : memref<1xi16>
    return
  }
  memref.global "private" @output : memref<1xi16> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1xi16>
    call @kernel(%0) : (memref<1xi16>) -> ()
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %1 = memref.load %0[%arg0] : memref<1xi16>
      vector.print %1 : i16
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-vector-reduction-to-contract-patterns),gpu.module(func.func(test-vector-reduction-to-contract-patterns)))' | mlir-opt -convert-vector-to-scf=full-unroll -expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-vector-to-llvm -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}21104{{$}}
// CHECK-NOT: {{.}}
