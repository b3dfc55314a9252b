// PASS: test-emulate-narrow-int{arith-compute-bitwidth=1 memref-load-bitwidth=32}
// timeout: A masked store of bytes into words.
// Pass: test-emulate-narrow-int.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body(%arg0: vector<4xi8>, %arg1: memref<1x11xi8>) {
      %cst = arith.constant dense<[-1, 0, 0, -1]> : vector<4xi32>
      %c0 = arith.constant 0 : index
      %c2 = arith.constant 2 : index
      %0 = arith.trunci %cst : vector<4xi32> to vector<4xi1>
      vector.maskedstore %arg1[%c0, %c2], %0, %arg0 : memref<1x11xi8>, vector<4xi1>, vector<4xi8>
      return
    }
    gpu.func @kernel(%arg0: vector<4xi8>, %arg1: memref<1x11xi8>) kernel {
      func.call @kernel_body(%arg0, %arg1) : (vector<4xi8>, memref<1x11xi8>) -> ()
      gpu.return
    }
  }
  memref.global "private" @output : memref<1x11xi8> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c11 = arith.constant 11 : index
    %c0 = arith.constant 0 : index
    %cst = arith.constant dense<[-73, 6, -127, 113]> : vector<4xi8>
    %0 = memref.get_global @output : memref<1x11xi8>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%cst : vector<4xi8>, %0 : memref<1x11xi8>)
    scf.for %arg0 = %c0 to %c1 step %c1 {
      scf.for %arg1 = %c0 to %c11 step %c1 {
        %1 = memref.load %0[%arg0, %arg1] : memref<1x11xi8>
        vector.print %1 : i8
      }
    }
    return
  }
}

// RUN: timeout 10 sh -c 'mlir-opt %s --pass-pipeline='\''builtin.module(func.func(test-emulate-narrow-int{arith-compute-bitwidth=1 memref-load-bitwidth=32}),gpu.module(func.func(test-emulate-narrow-int{arith-compute-bitwidth=1 memref-load-bitwidth=32})))'\'''
