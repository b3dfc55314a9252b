// PASS: optimize-allocation-liveness
// mismatch: A `dealloc` is moved before a use through a view.
// Pass: optimize-allocation-liveness. Shown by: IR.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body() {
      %alloc = memref.alloc() : memref<2x1xi16>
      %transpose = memref.transpose %alloc (d0, d1) -> (d0, d1) : memref<2x1xi16> to memref<2x1xi16, strided<[1, 1]>>
      %subview = memref.subview %transpose[0, 0] [2, 1] [1, 2] : memref<2x1xi16, strided<[1, 1]>> to memref<2x1xi16, strided<[1, 2]>>
      %alloc_0 = memref.alloc() : memref<2x1xi16>
      memref.copy %alloc_0, %subview : memref<2x1xi16> to memref<2x1xi16, strided<[1, 2]>>
      memref.dealloc %alloc : memref<2x1xi16>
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

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(optimize-allocation-liveness),gpu.module(func.func(optimize-allocation-liveness)))' | FileCheck %s
// CHECK: {{.*}} = memref.subview {{.*}}[0, 0] [2, 1] [1, 2] : memref<2x1xi16, strided<[1, 1]>> to memref<2x1xi16, strided<[1, 2]>>
// CHECK: memref.dealloc {{.*}} : memref<2x1xi16>
