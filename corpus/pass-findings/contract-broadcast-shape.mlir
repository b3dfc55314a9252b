// PASS: test-vector-reduction-to-contract-patterns
// invalid-ir: A contraction to a scalar that absorbs a broadcast.
// Pass: test-vector-reduction-to-contract-patterns. Pattern: CombineContractBroadcastMask.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body(%arg0: memref<1xi64>) {
      %c0 = arith.constant 0 : index
      %cst = arith.constant dense<true> : vector<1x3xi1>
      %false = arith.constant false
      %cst_0 = arith.constant dense<false> : vector<3xi1>
      %0 = vector.broadcast %cst_0 : vector<3xi1> to vector<1x3xi1>
      %1 = vector.contract {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> ()>], iterator_types = ["reduction", "reduction"], kind = #vector.kind<xor>} %0, %cst, %false : vector<1x3xi1>, vector<1x3xi1> into i1
      %2 = arith.extui %1 : i1 to i64
      memref.store %2, %arg0[%c0] : memref<1xi64>
      return
    }
    gpu.func @kernel(%arg0: memref<1xi64>) kernel {
      func.call @kernel_body(%arg0) : (memref<1xi64>) -> ()
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xi64> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1xi64>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi64>)
    %cast = memref.cast %0 : memref<1xi64> to memref<*xi64>
    call @printMemrefI64(%cast) : (memref<*xi64>) -> ()
    return
  }
  func.func private @printMemrefI64(memref<*xi64>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-vector-reduction-to-contract-patterns),gpu.module(func.func(test-vector-reduction-to-contract-patterns)))'
