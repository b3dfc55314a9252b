// PASS: convert-math-to-funcs{convert-ctlz=true}
// invalid-ir: The new function lies outside the `gpu.module` that calls it.
// Pass: convert-math-to-funcs. Pattern: CtlzOpLowering.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi64>, %arg1: memref<1xi64>) kernel {
      %c0 = arith.constant 0 : index
      %0 = memref.load %arg0[%c0] : memref<1xi64>
      %1 = math.ctlz %0 : i64
      memref.store %1, %arg1[%c0] : memref<1xi64>
      gpu.return
    }
  }
  memref.global "private" @input1 : memref<1xi64> = dense<0>
  memref.global "private" @output1 : memref<1xi64> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input1 : memref<1xi64>
    %1 = memref.get_global @output1 : memref<1xi64>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi64>, %1 : memref<1xi64>)
    %cast = memref.cast %1 : memref<1xi64> to memref<*xi64>
    call @printMemrefI64(%cast) : (memref<*xi64>) -> ()
    return
  }
  func.func private @printMemrefI64(memref<*xi64>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-math-to-funcs{convert-ctlz=true})'
