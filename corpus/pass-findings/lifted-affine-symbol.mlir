// PASS: lift-cf-to-scf
// invalid-ir: A symbol ends up inside a loop.
// Pass: lift-cf-to-scf.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel_3() kernel {
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c8 = arith.constant 8 : index
    %c16 = arith.constant 16 : index
    %0 = memref.get_global @out_i8_2 : memref<8x16xi8>
    gpu.launch_func  @module1::@kernel_3 blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  
    cf.br ^bb1(%c0 : index)
  ^bb1(%1: index):  // 2 preds: ^bb0, ^bb5
    %2 = arith.cmpi slt, %1, %c8 : index
    cf.cond_br %2, ^bb2, ^bb6
  ^bb2:  // pred: ^bb1
    cf.br ^bb3(%c0 : index)
  ^bb3(%3: index):  // 2 preds: ^bb2, ^bb4
    %4 = arith.cmpi slt, %3, %c16 : index
    cf.cond_br %4, ^bb4, ^bb5
  ^bb4:  // pred: ^bb3
    %5 = affine.load %0[symbol(%1), symbol(%3)] : memref<8x16xi8>
    vector.print %5 : i8
    %6 = arith.addi %3, %c1 : index
    cf.br ^bb3(%6 : index)
  ^bb5:  // pred: ^bb3
    %7 = arith.addi %1, %c1 : index
    cf.br ^bb1(%7 : index)
  ^bb6:  // pred: ^bb1
    return
  }
  memref.global "private" @out_i8_2 : memref<8x16xi8> = dense<0>
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(lift-cf-to-scf)'
