// PASS: test-scalar-vector-transfer-lowering
// invalid-ir: A transfer inside `vector.mask`.
// Pass: test-scalar-vector-transfer-lowering. Pattern: RewriteScalarWrite.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body() {
      %cst = arith.constant dense<0> : vector<1xi32>
      %cst_0 = arith.constant dense<false> : vector<1xi1>
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %alloc = memref.alloc() : memref<2x2xi32>
      %subview = memref.subview %alloc[0, %c0] [2, %c2] [%c1, %c1] : memref<2x2xi32> to memref<2x?xi32, strided<[?, ?], offset: ?>>
      %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %subview : memref<2x?xi32, strided<[?, ?], offset: ?>> -> memref<i32>, index, index, index, index, index
      %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [%c0], sizes: [%c2, %c2], strides: [%c2, %c1] : memref<i32> to memref<?x?xi32, strided<[?, ?], offset: ?>>
      vector.mask %cst_0 { vector.transfer_write %cst, %reinterpret_cast[%c0, %c1] {in_bounds = [true]} : vector<1xi32>, memref<?x?xi32, strided<[?, ?], offset: ?>> } : vector<1xi1>
      return
    }
    gpu.func @kernel() kernel {
      func.call @kernel_body() : () -> ()
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-scalar-vector-transfer-lowering),gpu.module(func.func(test-scalar-vector-transfer-lowering)))'
