// PASS: test-emulate-narrow-int{arith-compute-bitwidth=1}
// invalid-ir: A subview of a memref of i1.
// Pass: test-emulate-narrow-int.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body(%arg0: memref<1xi32>) {
      %c0 = arith.constant 0 : index
      %true = arith.constant true
      %c1 = arith.constant 1 : index
      %alloca = memref.alloca() : memref<2x1x2xi1>
      %subview = memref.subview %alloca[1, 0, 0] [1, 1, 2] [1, 1, 1] : memref<2x1x2xi1> to memref<2xi1, strided<[1], offset: 2>>
      %0 = vector.transfer_read %subview[%c1], %true : memref<2xi1, strided<[1], offset: 2>>, vector<2xi1>
      %1 = vector.extract %0[0] : i1 from vector<2xi1>
      %2 = arith.extui %1 : i1 to i32
      memref.store %2, %arg0[%c0] : memref<1xi32>
      return
    }
    gpu.func @kernel(%arg0: memref<1xi32>) kernel {
      func.call @kernel_body(%arg0) : (memref<1xi32>) -> ()
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi32>)
    %cast = memref.cast %0 : memref<1xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-emulate-narrow-int{arith-compute-bitwidth=1}),gpu.module(func.func(test-emulate-narrow-int{arith-compute-bitwidth=1})))'
