// PASS: test-vector-to-vector-lowering
// invalid-ir: The mask of a contraction does not follow its new shape.
// Pass: test-vector-to-vector-lowering. Pattern: CastAwayContractionLeadingOneDim.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body(%arg0: memref<1xi64>) {
      %c0 = arith.constant 0 : index
      %cst = arith.constant dense<false> : vector<2x1x2xi1>
      %cst_0 = arith.constant dense<-5519696805821765800> : vector<2x2xi64>
      %cst_1 = arith.constant dense<-3> : vector<1x2xi64>
      %cst_2 = arith.constant dense<[[8895330398576555], [9223372036854775806]]> : vector<2x1xi64>
      %0 = vector.mask %cst { vector.contract {indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d1, d0)>], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %cst_0, %cst_2, %cst_1 : vector<2x2xi64>, vector<2x1xi64> into vector<1x2xi64> } : vector<2x1x2xi1> -> vector<1x2xi64>
      %1 = vector.extract %0[0, 0] : i64 from vector<1x2xi64>
      memref.store %1, %arg0[%c0] : memref<1xi64>
      return
    }
    gpu.func @kernel(%arg0: memref<1xi64>) kernel {
      func.call @kernel_body(%arg0) : (memref<1xi64>) -> ()
      gpu.return
    }
  }
  memref.global "private" @output1 : memref<1xi64> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output1 : memref<1xi64>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi64>)
    %cast = memref.cast %0 : memref<1xi64> to memref<*xi64>
    call @printMemrefI64(%cast) : (memref<*xi64>) -> ()
    return
  }
  func.func private @printMemrefI64(memref<*xi64>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-vector-to-vector-lowering),gpu.module(func.func(test-vector-to-vector-lowering)))'
