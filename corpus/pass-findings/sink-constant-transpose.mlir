// PASS: test-vector-sink-patterns
// timeout: An elementwise op on the transpose of a constant.
// Pass: test-vector-sink-patterns.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body(%arg0: memref<1x18xi8>) {
      %cst = arith.constant dense<-7> : vector<2x2x2xi8>
      %c0 = arith.constant 0 : index
      %c6 = arith.constant 6 : index
      %0 = vector.transpose %cst, [1, 2, 0] : vector<2x2x2xi8> to vector<2x2x2xi8>
      %cst_0 = arith.constant dense<[[[-16, -15], [-14, -13]], [[-12, -11], [-10, -9]]]> : vector<2x2x2xi8>
      %1 = arith.subi %0, %cst_0 : vector<2x2x2xi8>
      %2 = vector.shape_cast %1 : vector<2x2x2xi8> to vector<8xi8>
      vector.store %2, %arg0[%c0, %c6] : memref<1x18xi8>, vector<8xi8>
      return
    }
    gpu.func @kernel(%arg0: memref<1x18xi8>) kernel {
      func.call @kernel_body(%arg0) : (memref<1x18xi8>) -> ()
      gpu.return
    }
  }
  memref.global "private" @output : memref<1x18xi8> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c18 = arith.constant 18 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1x18xi8>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1x18xi8>)
    scf.for %arg0 = %c0 to %c1 step %c1 {
      scf.for %arg1 = %c0 to %c18 step %c1 {
        %1 = memref.load %0[%arg0, %arg1] : memref<1x18xi8>
        vector.print %1 : i8
      }
    }
    return
  }
}

// RUN: timeout 10 sh -c 'mlir-opt %s --pass-pipeline='\''builtin.module(func.func(test-vector-sink-patterns),gpu.module(func.func(test-vector-sink-patterns)))'\'''
