// PASS: convert-scf-to-cf
// invalid-ir: Control flow inside `memref.alloca_scope`.
// Pass: convert-scf-to-cf. Pattern: WhileLowering.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c-1_i32 = arith.constant -1 : i32
      %c2_i16 = arith.constant 2 : i16
      %c1 = arith.constant 1 : index
      %c-5 = arith.constant -5 : index
      %0:2 = memref.alloca_scope  -> (i16, i16) {
        %1 = scf.while (%arg1 = %c-5) : (index) -> index {
          %2 = arith.cmpi slt, %arg1, %c0 : index
          memref.store %c-1_i32, %arg0[%c0] : memref<1xi32>
          scf.condition(%2) %arg1 : index
        } do {
        ^bb0(%arg1: index):
          %2 = arith.addi %arg1, %c1 : index
          scf.yield %2 : index
        }
        memref.alloca_scope.return %c2_i16, %c2_i16 : i16, i16
      }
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

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-scf-to-cf)'
