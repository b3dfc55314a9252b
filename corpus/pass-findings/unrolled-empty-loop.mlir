// PASS: test-loop-unrolling
// compiler-crash: A loop of zero iterations with a dynamic step.
// Pass: test-loop-unrolling.
module attributes {gpu.container_module} {
  memref.global "private" @input : memref<1xindex> = dense<8>
  memref.global "private" @output1 : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input : memref<1xindex>
    %1 = memref.get_global @output1 : memref<1xi32>
    gpu.launch blocks(%arg0, %arg1, %arg2) in (%arg6 = %c1, %arg7 = %c1, %arg8 = %c1) threads(%arg3, %arg4, %arg5) in (%arg9 = %c1, %arg10 = %c1, %arg11 = %c1) {
      %c0 = arith.constant 0 : index
      %c0_i32 = arith.constant 0 : i32
      %c2147483647 = arith.constant 2147483647 : index
      %c2147483645 = arith.constant 2147483645 : index
      %2 = memref.load %0[%c0] : memref<1xindex>
      scf.for %arg12 = %c2147483647 to %c2147483645 step %2 {
        memref.store %c0_i32, %1[%c0] : memref<1xi32>
      }
      gpu.terminator
    }
    %cast = memref.cast %1 : memref<1xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(test-loop-unrolling)'
