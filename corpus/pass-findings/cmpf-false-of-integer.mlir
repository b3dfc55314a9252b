// PASS: canonicalize
// compiler-crash: `cmpf false` of a converted integer.
// Pass: canonicalize. Pattern: CmpFIntToFPConst.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi32>, %arg1: memref<1xi32>) kernel {
      %c0 = arith.constant 0 : index
      %cst = arith.constant 1.655270e-01 : f16
      %0 = memref.load %arg0[%c0] : memref<1xi32>
      %1 = arith.trunci %0 : i32 to i1
      %2 = arith.uitofp %1 : i1 to f16
      %3 = arith.cmpf false, %2, %cst : f16
      %4 = arith.extui %3 : i1 to i32
      memref.store %4, %arg1[%c0] : memref<1xi32>
      gpu.return
    }
  }
  memref.global "private" @input : memref<1xi32> = dense<0>
  memref.global "private" @output1 : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input : memref<1xi32>
    %1 = memref.get_global @output1 : memref<1xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi32>, %1 : memref<1xi32>)
    %cast = memref.cast %1 : memref<1xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
