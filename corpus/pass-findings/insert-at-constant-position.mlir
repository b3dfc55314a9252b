// PASS: convert-vector-to-scf{full-unroll=true}
// compiler-crash: An insertion at a dynamic position that turns out to be constant, and out of bounds.
// Pass: convert-vector-to-scf.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %false = arith.constant false
      %c3 = arith.constant 3 : index
      %alloca = memref.alloca() : memref<4x2xi1>
      %0 = vector.transfer_read %alloca[%c3, %c1], %false : memref<4x2xi1>, vector<1x2xi1>
      %1 = vector.insert %false, %0 [%c1, 0] : i1 into vector<1x2xi1>
      %2 = vector.extract %1[0, 0] : i1 from vector<1x2xi1>
      %3 = arith.extui %2 : i1 to i32
      memref.store %3, %arg0[%c0] : memref<1xi32>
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

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-scf{full-unroll=true})'
