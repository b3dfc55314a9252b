// PASS: test-emulate-narrow-int{arith-compute-bitwidth=1}
// mismatch: A dynamic allocation of a narrow type is rounded down.
// Pass: test-emulate-narrow-int. Shown by: IR.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body() {
      %c4 = arith.constant 4 : index
      %c3 = arith.constant 3 : index
      %alloc = memref.alloc(%c4) : memref<?xi1>
      %true = arith.constant true
      memref.store %true, %alloc[%c3] : memref<?xi1>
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

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-emulate-narrow-int{arith-compute-bitwidth=1}),gpu.module(func.func(test-emulate-narrow-int{arith-compute-bitwidth=1})))' | FileCheck %s
// CHECK-NOT: {{.*}} = memref.atomic_rmw andi {{.*}}, {{.*}}[{{.*}}] : (i8, memref<?xi8>) -> i8
