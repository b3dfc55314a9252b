// PASS: scf-for-loop-peeling
// invalid-ir: A loop whose counter is no `index`.
// Pass: scf-for-loop-peeling. Pattern: ForLoopPeelingPattern.
module attributes {gpu.container_module} {
  memref.global "private" @input : memref<1xi32> = dense<1>
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input : memref<1xi32>
    %1 = memref.get_global @output : memref<1xi32>
    gpu.launch blocks(%arg0, %arg1, %arg2) in (%arg6 = %c1, %arg7 = %c1, %arg8 = %c1) threads(%arg3, %arg4, %arg5) in (%arg9 = %c1, %arg10 = %c1, %arg11 = %c1) {
      %c0 = arith.constant 0 : index
      %c1899406998_i32 = arith.constant 1899406998 : i32
      %c2_i32 = arith.constant 2 : i32
      %c5_i32 = arith.constant 5 : i32
      %2 = memref.load %0[%c0] : memref<1xi32>
      %3 = scf.for %arg12 = %c2_i32 to %c5_i32 step %2 iter_args(%arg13 = %c1899406998_i32) -> (i32)  : i32 {
        scf.yield %arg13 : i32
      }
      memref.store %3, %1[%c0] : memref<1xi32>
      gpu.terminator
    }
    %cast = memref.cast %1 : memref<1xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-for-loop-peeling)'
