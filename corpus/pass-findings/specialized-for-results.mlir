// PASS: scf-for-loop-specialization
// compiler-crash: A specialized loop whose results are in use.
// Pass: scf-for-loop-specialization.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi32>) kernel {
      %c0 = arith.constant 0 : index
      %false = arith.constant false
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %true = arith.constant true
      %0 = affine.min affine_map<()[s0] -> (8, s0)>()[%c2]
      %1 = scf.for unsigned %arg1 = %c0 to %0 step %c1 iter_args(%arg2 = %true) -> (i1) {
        scf.yield %false : i1
      }
      %2 = arith.extui %1 : i1 to i32
      memref.store %2, %arg0[%c0] : memref<1xi32>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi32>)
    %cast = memref.cast %0 : memref<1xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-for-loop-specialization)'
