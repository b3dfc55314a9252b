// PASS: test-emulate-narrow-int{arith-compute-bitwidth=1}
// invalid-ir: A vector of i1 that does not fill its bytes.
// Pass: test-emulate-narrow-int.
module attributes {gpu.container_module} {
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    gpu.launch blocks(%arg0, %arg1, %arg2) in (%arg6 = %c1, %arg7 = %c1, %arg8 = %c1) threads(%arg3, %arg4, %arg5) in (%arg9 = %c1, %arg10 = %c1, %arg11 = %c1) {
      %c2_0 = arith.constant 2 : index
      %cst = arith.constant dense<false> : vector<2xi1>
      %alloca = memref.alloca(%c2_0, %c2) : memref<?x?xi1, 5>
      %memspacecast = memref.memory_space_cast %alloca : memref<?x?xi1, 5> to memref<?x?xi1>
      vector.store %cst, %memspacecast[%c0, %c0] : memref<?x?xi1>, vector<2xi1>
      gpu.terminator
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-emulate-narrow-int{arith-compute-bitwidth=1}),gpu.module(func.func(test-emulate-narrow-int{arith-compute-bitwidth=1})))'
