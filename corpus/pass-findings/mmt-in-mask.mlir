// PASS: test-vector-contraction-prepare-for-mmt-lowering
// invalid-ir: A contraction inside `vector.mask`.
// Pass: test-vector-contraction-prepare-for-mmt-lowering. Pattern: CanonicalizeContractMatmulToMMT.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body(%arg0: vector<1x2xi64>, %arg1: vector<2x2x1xi1>, %arg2: memref<1xi64>) {
      %c0 = arith.constant 0 : index
      %cst = arith.constant dense<9223372036854775807> : vector<1x2xi64>
      %cst_0 = arith.constant dense<0> : vector<2x2xi64>
      %0 = vector.mask %arg1 { vector.contract {indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d1, d0)>], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %arg0, %cst, %cst_0 : vector<1x2xi64>, vector<1x2xi64> into vector<2x2xi64> } : vector<2x2x1xi1> -> vector<2x2xi64>
      %1 = vector.extract %0[0, 0] : i64 from vector<2x2xi64>
      memref.store %1, %arg2[%c0] : memref<1xi64>
      return
    }
    gpu.func @kernel(%arg0: vector<1x2xi64>, %arg1: vector<2x2x1xi1>, %arg2: memref<1xi64>) kernel {
      func.call @kernel_body(%arg0, %arg1, %arg2) : (vector<1x2xi64>, vector<2x2x1xi1>, memref<1xi64>) -> ()
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xi64> = dense<0>
  func.func @main() {
    %cst = arith.constant dense<[[[true], [false]], [[false], [true]]]> : vector<2x2x1xi1>
    %cst_0 = arith.constant dense<[[5051144812938260390, -5]]> : vector<1x2xi64>
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1xi64>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%cst_0 : vector<1x2xi64>, %cst : vector<2x2x1xi1>, %0 : memref<1xi64>)
    %cast = memref.cast %0 : memref<1xi64> to memref<*xi64>
    call @printMemrefI64(%cast) : (memref<*xi64>) -> ()
    return
  }
  func.func private @printMemrefI64(memref<*xi64>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-vector-contraction-prepare-for-mmt-lowering),gpu.module(func.func(test-vector-contraction-prepare-for-mmt-lowering)))'
