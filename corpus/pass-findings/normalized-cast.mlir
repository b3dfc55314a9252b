// PASS: normalize-memrefs
// invalid-ir: A cast of a normalized memref.
// Pass: normalize-memrefs.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<?x?xi8, strided<[?, 1], offset: ?>>) kernel {
      gpu.return
    }
  }
  func.func @main() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %c40 = arith.constant 40 : index
    %0 = memref.get_global @out_i8 : memref<3x40xi8>
    %reinterpret_cast = memref.reinterpret_cast %0 to offset: [42], sizes: [1, 37], strides: [80, 1] : memref<3x40xi8> to memref<1x37xi8, strided<[80, 1], offset: 42>>
    %cast = memref.cast %reinterpret_cast : memref<1x37xi8, strided<[80, 1], offset: 42>> to memref<?x?xi8, strided<[?, 1], offset: ?>>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%cast : memref<?x?xi8, strided<[?, 1], offset: ?>>)
    scf.for %arg0 = %c0 to %c3 step %c1 {
      scf.for %arg1 = %c0 to %c40 step %c1 {
        %1 = memref.load %0[%arg0, %arg1] : memref<3x40xi8>
        vector.print %1 : i8
      }
    }
    return
  }
  memref.global "private" @out_i8 : memref<3x40xi8> = dense<0>
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(normalize-memrefs)'
