// PASS: test-scf-parallel-loop-collapsing{collapsed-indices-0=0}
// compiler-crash: A parallel loop with a reduction.
// Pass: test-scf-parallel-loop-collapsing.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xindex>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
      %c0 = arith.constant 0 : index
      %c3 = arith.constant 3 : index
      %c1805215627 = arith.constant 1805215627 : index
      %c-1539800351 = arith.constant -1539800351 : index
      %c8 = arith.constant 8 : index
      %c1 = arith.constant 1 : index
      %0 = scf.parallel (%arg1) = (%c0) to (%c8) step (%c1) init (%c-1539800351) -> index {
        scf.reduce(%c3 : index) {
        ^bb0(%arg2: index, %arg3: index):
          scf.reduce.return %c1805215627 : index
        }
      }
      memref.store %0, %arg0[%c0] : memref<1xindex>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xindex> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @out_i64 : memref<3x1xi64>
    %1 = memref.get_global @output : memref<1xindex>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%1 : memref<1xindex>)
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %2 = memref.load %1[%arg0] : memref<1xindex>
      vector.print %2 : index
    }
    %cast = memref.cast %0 : memref<3x1xi64> to memref<*xi64>
    call @printMemrefI64(%cast) : (memref<*xi64>) -> ()
    return
  }
  func.func private @printMemrefI64(memref<*xi64>)
  memref.global "private" @out_i64 : memref<3x1xi64> = dense<0>
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(test-scf-parallel-loop-collapsing{collapsed-indices-0=0})'
