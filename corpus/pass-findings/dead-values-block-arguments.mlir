// PASS: remove-dead-values
// invalid-ir: A block's arguments and its branches' operands no longer agree.
// Pass: remove-dead-values.
module attributes {gpu.container_module} {
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c8 = arith.constant 8 : index
    %0 = memref.get_global @output : memref<1xi32>
    gpu.launch blocks(%arg0, %arg1, %arg2) in (%arg6 = %c1, %arg7 = %c1, %arg8 = %c1) threads(%arg3, %arg4, %arg5) in (%arg9 = %c1, %arg10 = %c1, %arg11 = %c1) {
      %c0_0 = arith.constant 0 : index
      %c0_i16 = arith.constant 0 : i16
      %false = arith.constant false
      cf.cond_br %false, ^bb1, ^bb2
    ^bb1:  // pred: ^bb0
      cf.br ^bb3(%c0_i16 : i16)
    ^bb2:  // pred: ^bb0
      %c-22521_i16 = arith.constant -22521 : i16
      cf.br ^bb3(%c-22521_i16 : i16)
    ^bb3(%7: i16):  // 2 preds: ^bb1, ^bb2
      %8 = arith.extsi %7 : i16 to i32
      memref.store %8, %0[%c0_0] : memref<1xi32>
      gpu.terminator
    }
    %cast = memref.cast %0 : memref<1xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    cf.br ^bb1(%c0 : index)
  ^bb1(%1: index):  // 2 preds: ^bb0, ^bb5
    %2 = arith.cmpi slt, %1, %c8 : index
    cf.cond_br %2, ^bb2, ^bb6
  ^bb2:  // pred: ^bb1
    cf.br ^bb3(%c0 : index)
  ^bb3(%3: index):  // 2 preds: ^bb2, ^bb4
    %4 = arith.cmpi slt, %3, %c1 : index
    cf.cond_br %4, ^bb4, ^bb5
  ^bb4:  // pred: ^bb3
    %5 = arith.addi %3, %c1 : index
    cf.br ^bb3(%5 : index)
  ^bb5:  // pred: ^bb3
    %6 = arith.addi %1, %c1 : index
    cf.br ^bb1(%6 : index)
  ^bb6:  // pred: ^bb1
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)'
