// PASS: scf-parallel-loop-specialization
// compiler-crash: A specialized parallel loop whose results are in use.
// Pass: scf-parallel-loop-specialization.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi8>) kernel {
      %c0 = arith.constant 0 : index
      %c2 = arith.constant 2 : index
      %c-1_i8 = arith.constant -1 : i8
      %c92_i8 = arith.constant 92 : i8
      %c3_i8 = arith.constant 3 : i8
      %c3 = arith.constant 3 : index
      %0 = affine.min affine_map<()[s0] -> (9, s0 + 2)>()[%c2]
      %1 = scf.parallel (%arg1) = (%c0) to (%0) step (%c3) init (%c-1_i8) -> i8 {
        scf.reduce(%c92_i8 : i8) {
        ^bb0(%arg2: i8, %arg3: i8):
          scf.reduce.return %c3_i8 : i8
        }
      }
      memref.store %1, %arg0[%c0] : memref<1xi8>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xi8> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @out_index : memref<8x1xindex>
    %1 = memref.get_global @output : memref<1xi8>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%1 : memref<1xi8>)
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %2 = memref.load %1[%arg0] : memref<1xi8>
      vector.print %2 : i8
    }
    %cast = memref.cast %0 : memref<8x1xindex> to memref<*xindex>
    call @printMemrefInd(%cast) : (memref<*xindex>) -> ()
    return
  }
  func.func private @printMemrefInd(memref<*xindex>)
  memref.global "private" @out_index : memref<8x1xindex> = dense<0>
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-parallel-loop-specialization)'
