// lavapipe 22: floor division of a negative i64 by the constant 2^40 is not rounded down.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.1, [Shader, Int64Atomics], [SPV_KHR_variable_pointers]>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi32>, %arg1: memref<1xi64>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %0 = memref.load %arg0[%c0] : memref<1xi32>
      %1 = arith.extsi %0 : i32 to i64
      %c1099511627776_i64 = arith.constant 1099511627776 : i64
      %2 = arith.floordivsi %1, %c1099511627776_i64 : i64
      memref.store %2, %arg1[%c0] : memref<1xi64>
      gpu.return
    }
  }
  memref.global "private" @input : memref<1xi32> = dense<-2>
  memref.global "private" @output : memref<1xi64> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input : memref<1xi32>
    %1 = memref.get_global @output : memref<1xi64>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi32>, %1 : memref<1xi64>)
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
// CHECK-NEXT: {{^}}-1{{$}}
