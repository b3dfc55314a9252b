// PASS: test-arith-emulate-wide-int{function-prefix=''}
// invalid-ir: A wide vector of the test pass is cast with `llvm.bitcast`.
// Pass: test-arith-emulate-wide-int.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body(%arg0: memref<1xf64>) {
      %c0 = arith.constant 0 : index
      %cst = arith.constant dense<4.500000e+00> : vector<4xf64>
      %cst_0 = arith.constant dense<[-1, -3, -1, -3]> : vector<4xi64>
      %0 = math.fpowi %cst, %cst_0 : vector<4xf64>, vector<4xi64>
      %1 = vector.extract %0[0] : f64 from vector<4xf64>
      memref.store %1, %arg0[%c0] : memref<1xf64>
      return
    }
    gpu.func @kernel(%arg0: memref<1xf64>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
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

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-arith-emulate-wide-int{function-prefix='\'''\''}),gpu.module(func.func(test-arith-emulate-wide-int{function-prefix='\'''\''})))'
