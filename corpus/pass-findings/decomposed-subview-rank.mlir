// PASS: gpu-decompose-memrefs
// invalid-ir: A rank-reducing subview.
// Pass: gpu-decompose-memrefs. Pattern: FlattenSubview.
module attributes {gpu.container_module} {
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    gpu.launch blocks(%arg0, %arg1, %arg2) in (%arg6 = %c1, %arg7 = %c1, %arg8 = %c1) threads(%arg3, %arg4, %arg5) in (%arg9 = %c1, %arg10 = %c1, %arg11 = %c1) {
      %cst = arith.constant dense<0> : vector<1xindex>
      %c3 = arith.constant 3 : index
      %c2 = arith.constant 2 : index
      %c1_0 = arith.constant 1 : index
      %alloc = memref.alloc() : memref<2x1x3xindex>
      %reinterpret_cast = memref.reinterpret_cast %alloc to offset: [0], sizes: [2, 1, %c3], strides: [3, 3, 1] : memref<2x1x3xindex> to memref<2x1x?xindex, strided<[3, 3, 1]>>
      %subview = memref.subview %reinterpret_cast[0, 0, 0] [1, 1, 1] [%c2, 3, %c1_0] : memref<2x1x?xindex, strided<[3, 3, 1]>> to memref<1xindex, strided<[9]>>
      vector.transfer_write %cst, %subview[%c0] {in_bounds = [true]} : vector<1xindex>, memref<1xindex, strided<[9]>>
      gpu.terminator
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(gpu-decompose-memrefs)'
