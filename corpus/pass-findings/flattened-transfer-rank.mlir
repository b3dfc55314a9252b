// PASS: flatten-memref
// invalid-ir: A transfer of rank 2.
// Pass: flatten-memref. Pattern: MemRefRewritePattern.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xf32>) kernel {
      %c0 = arith.constant 0 : index
      %cst = arith.constant 0.000000e+00 : f32
      %alloca = memref.alloca() : memref<5x5xf32>
      %0 = vector.transfer_read %alloca[%c0, %c0], %cst {in_bounds = [true, true]} : memref<5x5xf32>, vector<5x5xf32>
      %1 = vector.extract %0[0, 0] : f32 from vector<5x5xf32>
      memref.store %1, %arg0[%c0] : memref<1xf32>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xf32> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1xf32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xf32>)
    %cast = memref.cast %0 : memref<1xf32> to memref<*xf32>
    call @printMemrefF32(%cast) : (memref<*xf32>) -> ()
    return
  }
  func.func private @printMemrefF32(memref<*xf32>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(flatten-memref)'
