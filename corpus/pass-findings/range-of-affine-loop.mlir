// PASS: arith-int-range-narrowing
// compiler-crash: An `affine.for` with a bound that is no constant.
// Pass: arith-int-range-narrowing.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel() kernel {
      %c0 = arith.constant 0 : index
      %alloca = memref.alloca() : memref<5x5xindex>
      affine.for %arg0 = affine_map<()[s0] -> (2)>()[%c0] to min affine_map<()[s0] -> (4, s0 + 2)>()[%c0] step 2 {
        affine.store %c0, %alloca[symbol(%c0) + 1, symbol(%c0) + 2] : memref<5x5xindex>
      }
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-int-range-narrowing)'
