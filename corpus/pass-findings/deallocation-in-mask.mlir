// PASS: ownership-based-buffer-deallocation
// invalid-ir: An op inside `vector.mask`.
// Pass: ownership-based-buffer-deallocation.
module attributes {gpu.container_module} {
  memref.global "private" @output : memref<1x6xi8> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c6 = arith.constant 6 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1x6xi8>
    gpu.launch blocks(%arg0, %arg1, %arg2) in (%arg6 = %c1, %arg7 = %c1, %arg8 = %c1) threads(%arg3, %arg4, %arg5) in (%arg9 = %c1, %arg10 = %c1, %arg11 = %c1) {
      %c0_0 = arith.constant 0 : index
      %cst = arith.constant dense<0> : vector<6xi8>
      %cst_1 = arith.constant dense<true> : vector<6xi1>
      %subview = memref.subview %0[%c0_0, 0] [1, 6] [1, 1] : memref<1x6xi8> to memref<6xi8, strided<[1], offset: ?>>
      vector.mask %cst_1 { vector.transfer_write %cst, %subview[%c0_0] {in_bounds = [true]} : vector<6xi8>, memref<6xi8, strided<[1], offset: ?>> } : vector<6xi1>
      gpu.terminator
    }
    scf.for %arg0 = %c0 to %c1 step %c1 {
      scf.for %arg1 = %c0 to %c6 step %c1 {
        %1 = memref.load %0[%arg0, %arg1] : memref<1x6xi8>
        vector.print %1 : i8
      }
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(ownership-based-buffer-deallocation)'
