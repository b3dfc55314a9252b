// PASS: convert-vector-to-scf
// invalid-ir: A transfer inside `vector.mask`.
// Pass: convert-vector-to-scf. Pattern: TransferOp1dConversion.
module attributes {gpu.container_module} {
  memref.global "private" @output : memref<1xf32> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1xf32>
    gpu.launch blocks(%arg0, %arg1, %arg2) in (%arg6 = %c1, %arg7 = %c1, %arg8 = %c1) threads(%arg3, %arg4, %arg5) in (%arg9 = %c1, %arg10 = %c1, %arg11 = %c1) {
      %c0 = arith.constant 0 : index
      %cst = arith.constant dense<false> : vector<1xi1>
      %c2 = arith.constant 2 : index
      %c8 = arith.constant 8 : index
      %cst_0 = arith.constant -2.000000e+00 : f32
      %alloc = memref.alloc() : memref<24xi8>
      %view = memref.view %alloc[%c8][%c2] : memref<24xi8> to memref<?x2xf32>
      %subview = memref.subview %view[0, 0] [2, 1] [1, 1] : memref<?x2xf32> to memref<2xf32, strided<[2]>>
      %1 = vector.mask %cst { vector.transfer_read %subview[%c0], %cst_0 : memref<2xf32, strided<[2]>>, vector<1xf32> } : vector<1xi1> -> vector<1xf32>
      %2 = vector.extract %1[0] : f32 from vector<1xf32>
      memref.store %2, %0[%c0] : memref<1xf32>
      gpu.terminator
    }
    %cast = memref.cast %0 : memref<1xf32> to memref<*xf32>
    call @printMemrefF32(%cast) : (memref<*xf32>) -> ()
    return
  }
  func.func private @printMemrefF32(memref<*xf32>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-scf)'
