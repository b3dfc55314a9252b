// PASS: memref-expand
// timeout: A conversion meets a transfer inside a mask that is all true.
// Pass: memref-expand.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1x2xi32>) kernel {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %cst = arith.constant dense<true> : vector<2xi1>
      %subview = memref.subview %arg0[%c0, 0] [1, 2] [1, 1] : memref<1x2xi32> to memref<2xi32, strided<[1], offset: ?>>
      %cast = memref.cast %subview : memref<2xi32, strided<[1], offset: ?>> to memref<?xi32, strided<[?], offset: ?>>
      %cst_0 = arith.constant dense<[216, 2058360689]> : vector<2xi32>
      vector.mask %cst { vector.transfer_write %cst_0, %cast[%c1] : vector<2xi32>, memref<?xi32, strided<[?], offset: ?>> } : vector<2xi1>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1x2xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1x2xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1x2xi32>)
    %cast = memref.cast %0 : memref<1x2xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

// RUN: timeout 10 sh -c 'mlir-opt %s --pass-pipeline='\''builtin.module(memref-expand)'\'''
