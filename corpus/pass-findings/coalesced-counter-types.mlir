// PASS: affine-loop-coalescing
// invalid-ir: Nested loops whose counters differ in type.
// Pass: affine-loop-coalescing.
module attributes {gpu.container_module} {
  memref.global "private" @output : memref<1xi16> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1xi16>
    gpu.launch blocks(%arg0, %arg1, %arg2) in (%arg6 = %c1, %arg7 = %c1, %arg8 = %c1) threads(%arg3, %arg4, %arg5) in (%arg9 = %c1, %arg10 = %c1, %arg11 = %c1) {
      %c0_0 = arith.constant 0 : index
      %c1_1 = arith.constant 1 : index
      %c8 = arith.constant 8 : index
      %c0_i16 = arith.constant 0 : i16
      %c2_i16 = arith.constant 2 : i16
      %c9_i16 = arith.constant 9 : i16
      scf.for unsigned %arg12 = %c0_0 to %c8 step %c1_1 {
        scf.for unsigned %arg13 = %c0_i16 to %c9_i16 step %c2_i16  : i16 {
          memref.store %arg13, %0[%c0_0] : memref<1xi16>
        }
      }
      gpu.terminator
    }
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %1 = memref.load %0[%arg0] : memref<1xi16>
      vector.print %1 : i16
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing),gpu.module(func.func(affine-loop-coalescing)))'
