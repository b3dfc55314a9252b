// PASS: test-arith-emulate-wide-int{function-prefix=''}
// mismatch: A wide left shift is made of narrow shifts that are poison.
// Pass: test-arith-emulate-wide-int. Pattern: ConvertShLI. Shown by: IR.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body(%arg0: memref<1xi64>, %arg1: memref<1xi64>) {
      %c0 = arith.constant 0 : index
      %c8_i64 = arith.constant 8 : i64
      %0 = memref.load %arg0[%c0] : memref<1xi64>
      %1 = arith.shli %c8_i64, %0 : i64
      memref.store %1, %arg1[%c0] : memref<1xi64>
      return
    }
    gpu.func @kernel(%arg0: memref<1xi64>, %arg1: memref<1xi64>) kernel {
      func.call @kernel_body(%arg0, %arg1) : (memref<1xi64>, memref<1xi64>) -> ()
      gpu.return
    }
  }
  memref.global "private" @input1 : memref<1xi64> = dense<0>
  memref.global "private" @output : memref<1xi64> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input1 : memref<1xi64>
    %1 = memref.get_global @output : memref<1xi64>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi64>, %1 : memref<1xi64>)
    %cast = memref.cast %1 : memref<1xi64> to memref<*xi64>
    call @printMemrefI64(%cast) : (memref<*xi64>) -> ()
    return
  }
  func.func private @printMemrefI64(memref<*xi64>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-arith-emulate-wide-int{function-prefix='\'''\''}),gpu.module(func.func(test-arith-emulate-wide-int{function-prefix='\'''\''})))' | FileCheck %s
// CHECK-NOT: {{.*}} = vector.insert {{.*}}, {{.*}} [0] : i32 into vector<2xi32>
