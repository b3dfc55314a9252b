// Stock MLIR: `arith.extui` from an emulated type to i64 keeps the sign bits of the word.
// Verdict: mismatch. In MLIR: 19, 20, 21, 22.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int64Atomics], []>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi16>, %arg1: memref<1xi64>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %0 = memref.load %arg0[%c0] : memref<1xi16>
      %1 = arith.extui %0 : i16 to i64
      memref.store %1, %arg1[%c0] : memref<1xi64>
      gpu.return
    }
  }
  memref.global "private" @input1 : memref<1xi16> = dense<-256>
  memref.global "private" @output : memref<1xi64> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input1 : memref<1xi16>
    %1 = memref.get_global @output : memref<1xi64>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi16>, %1 : memref<1xi64>)
    vector.print str "observed\0A"
    %c0 = arith.constant 0 : index
    %2 = memref.load %1[%c0] : memref<1xi64>
    vector.print %2 : i64
    %cast = memref.cast %1 : memref<1xi64> to memref<*xi64>
    call @printMemrefI64(%cast) : (memref<*xi64>) -> ()
    return
  }
  func.func private @printMemrefI64(memref<*xi64>)
}

// CHECK: observed
// CHECK-NEXT: {{^}}65280{{$}}
