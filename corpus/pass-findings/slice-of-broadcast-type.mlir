// PASS: test-vector-unrolling-patterns
// invalid-ir: The fold of a slice of a broadcast leaves the wrong type.
// Pass: test-vector-unrolling-patterns. Pattern: vector.extract_strided_slice::fold.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body(%arg0: memref<1x5xi8>) {
      %cst = arith.constant dense<[8, 9, 10, 11]> : vector<4xi8>
      %c0 = arith.constant 0 : index
      %0 = vector.broadcast %cst : vector<4xi8> to vector<4x4xi8>
      %1 = vector.extract_strided_slice %0 {offsets = [2], sizes = [1], strides = [1]} : vector<4x4xi8> to vector<1x4xi8>
      %2 = vector.shape_cast %1 : vector<1x4xi8> to vector<4xi8>
      vector.store %2, %arg0[%c0, %c0] : memref<1x5xi8>, vector<4xi8>
      return
    }
    gpu.func @kernel(%arg0: memref<1x5xi8>) kernel {
      func.call @kernel_body(%arg0) : (memref<1x5xi8>) -> ()
      gpu.return
    }
  }
  memref.global "private" @output : memref<1x5xi8> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c5 = arith.constant 5 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1x5xi8>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1x5xi8>)
    scf.for %arg0 = %c0 to %c1 step %c1 {
      scf.for %arg1 = %c0 to %c5 step %c1 {
        %1 = memref.load %0[%arg0, %arg1] : memref<1x5xi8>
        vector.print %1 : i8
      }
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-vector-unrolling-patterns),gpu.module(func.func(test-vector-unrolling-patterns)))'
