// PASS: canonicalize{top-down=false}
// compiler-crash: A switch that follows one with no cases, on the same value.
// Pass: canonicalize. Pattern: cf.switch::canonicalize.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi32>) kernel {
      %c0 = arith.constant 0 : index
      %0 = memref.load %arg0[%c0] : memref<1xi32>
      %c-2147483648_i32 = arith.constant -2147483648 : i32
      %1 = scf.execute_region -> i32 {
        cf.switch %0 : i32, [
          default: ^bb1]
      ^bb1:  // pred: ^bb0
        %c-374582026_i32 = arith.constant -374582026 : i32
        cf.switch %0 : i32, [
          default: ^bb2(%c-2147483648_i32 : i32),
          4294967295: ^bb2(%c-374582026_i32 : i32),
          0: ^bb2(%c-2147483648_i32 : i32)
        ]
      ^bb2(%2: i32):  // 3 preds: ^bb1, ^bb1, ^bb1
        scf.yield %2 : i32
      }
      gpu.return
    }
  }
  memref.global "private" @input : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input : memref<1xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi32>)
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize{top-down=false})'
