// PASS: test-vector-unrolling-patterns
// compiler-crash: A contraction to a scalar.
// Pass: test-vector-unrolling-patterns. Pattern: UnrollContractionPattern.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body(%arg0: memref<1xf64>) {
      %c0 = arith.constant 0 : index
      %cst = arith.constant 0.000000e+00 : f64
      %cst_0 = arith.constant dense<[7.250000e+00, -5.000000e-01, 1.000000e+00, -5.500000e+00, -3.750000e+00, -6.000000e+00]> : vector<6xf64>
      %0 = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<add>} %cst_0, %cst_0, %cst : vector<6xf64>, vector<6xf64> into f64
      memref.store %0, %arg0[%c0] : memref<1xf64>
      return
    }
    gpu.func @kernel(%arg0: memref<1xf64>) kernel {
      func.call @kernel_body(%arg0) : (memref<1xf64>) -> ()
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xf64> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1xf64>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xf64>)
    %cast = memref.cast %0 : memref<1xf64> to memref<*xf64>
    call @printMemrefF64(%cast) : (memref<*xf64>) -> ()
    return
  }
  func.func private @printMemrefF64(memref<*xf64>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-vector-unrolling-patterns),gpu.module(func.func(test-vector-unrolling-patterns)))'
