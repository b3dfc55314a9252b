// PASS: test-vector-sink-patterns
// invalid-ir: A load is narrowed before its index is defined.
// Pass: test-vector-sink-patterns. Pattern: ExtractOpFromLoad.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body(%arg0: memref<1x2xi64>) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %c3 = arith.constant 3 : index
      %alloc = memref.alloc(%c2, %c3) : memref<?x?x3xi64>
      %subview = memref.subview %alloc[%c1, %c1, %c0] [%c1, 1, %c1] [%c3, %c1, %c2] : memref<?x?x3xi64> to memref<?x1x?xi64, strided<[?, ?, ?], offset: ?>>
      %0 = vector.load %arg0[%c0, %c1] : memref<1x2xi64>, vector<1xi64>
      scf.for %arg1 = %c0 to %c1 step %c1 {
        %1 = vector.extract %0[%arg1] : i64 from vector<1xi64>
        memref.store %1, %subview[%c0, %c0, %c0] : memref<?x1x?xi64, strided<[?, ?, ?], offset: ?>>
      }
      return
    }
    gpu.func @kernel(%arg0: memref<1x2xi64>) kernel {
      func.call @kernel_body(%arg0) : (memref<1x2xi64>) -> ()
      gpu.return
    }
  }
  memref.global "private" @input : memref<1x2xi64> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input : memref<1x2xi64>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1x2xi64>)
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-vector-sink-patterns),gpu.module(func.func(test-vector-sink-patterns)))'
