// PASS: remove-dead-values
// invalid-ir: Blocks inside `gpu.launch`.
// Pass: remove-dead-values.
module attributes {gpu.container_module} {
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1xi32>
    gpu.launch blocks(%arg0, %arg1, %arg2) in (%arg6 = %c1, %arg7 = %c1, %arg8 = %c1) threads(%arg3, %arg4, %arg5) in (%arg9 = %c1, %arg10 = %c1, %arg11 = %c1) {
      %c0 = arith.constant 0 : index
      %c0_i32 = arith.constant 0 : i32
      %false = arith.constant false
      %c1_i32 = arith.constant 1 : i32
      cf.cond_br %false, ^bb1(%c0_i32 : i32), ^bb3
    ^bb1(%1: i32):  // 2 preds: ^bb0, ^bb1
      %2 = arith.cmpi sgt, %1, %c0_i32 : i32
      %3 = arith.subi %1, %c1_i32 : i32
      memref.store %3, %0[%c0] : memref<1xi32>
      cf.cond_br %2, ^bb1(%3 : i32), ^bb2
    ^bb2:  // pred: ^bb1
      cf.br ^bb3
    ^bb3:  // 2 preds: ^bb0, ^bb2
      gpu.terminator
    }
    %cast = memref.cast %0 : memref<1xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)'
