// PASS: test-arith-emulate-wide-int{function-prefix='' widest-int-supported=16}
// mismatch: A wide right shift is made of narrow shifts that are poison.
// Pass: test-arith-emulate-wide-int. Pattern: ConvertShRUI. Shown by: IR.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body(%arg0: memref<1xi32>, %arg1: memref<1xi32>) {
      %c0 = arith.constant 0 : index
      %c-4_i32 = arith.constant -4 : i32
      %0 = memref.load %arg0[%c0] : memref<1xi32>
      %1 = arith.shrui %c-4_i32, %0 : i32
      memref.store %1, %arg1[%c0] : memref<1xi32>
      return
    }
    gpu.func @kernel(%arg0: memref<1xi32>, %arg1: memref<1xi32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
      func.call @kernel_body(%arg0, %arg1) : (memref<1xi32>, memref<1xi32>) -> ()
      gpu.return
    }
  }
  memref.global "private" @input : memref<1xi32> = dense<0>
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input : memref<1xi32>
    %1 = memref.get_global @output : memref<1xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi32>, %1 : memref<1xi32>)
    %cast = memref.cast %1 : memref<1xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-arith-emulate-wide-int{function-prefix='\'''\'' widest-int-supported=16}),gpu.module(func.func(test-arith-emulate-wide-int{function-prefix='\'''\'' widest-int-supported=16})))' | FileCheck %s
// CHECK-NOT: {{.*}} = vector.insert {{.*}}, {{.*}} [0] : i16 into vector<2xi16>
