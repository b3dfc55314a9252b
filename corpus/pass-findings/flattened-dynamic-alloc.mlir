// PASS: flatten-memref
// invalid-ir: An allocation of dynamic size.
// Pass: flatten-memref.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi8>) kernel {
      %c0 = arith.constant 0 : index
      %c5 = arith.constant 5 : index
      %c0_i8 = arith.constant 0 : i8
      %alloc = memref.alloc(%c5) : memref<?x5xi8>
      %0 = vector.transfer_read %alloc[%c0, %c0], %c0_i8 {in_bounds = [true, true]} : memref<?x5xi8>, vector<5x5xi8>
      %1 = vector.extract %0[0, 0] : i8 from vector<5x5xi8>
      memref.store %1, %arg0[%c0] : memref<1xi8>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xi8> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1xi8>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi8>)
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %1 = memref.load %0[%arg0] : memref<1xi8>
      vector.print %1 : i8
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(flatten-memref)'
