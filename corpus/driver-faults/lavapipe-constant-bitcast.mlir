// lavapipe 22.3: the bitcast of an f64 constant to four i16 has a wrong last element.
// Verdict: mismatch. Pipeline: stock.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int16, Float64], []>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %cst = arith.constant dense<2.000000e+01> : vector<1xf64>
      %0 = vector.bitcast %cst : vector<1xf64> to vector<4xi16>
      %1 = vector.extract %0[3] : i16 from vector<4xi16>
      %2 = arith.extui %1 : i16 to i32
      memref.store %2, %arg0[%c0] : memref<1xi32>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1xi32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi32>)
    vector.print str "observed\0A"
    %c0 = arith.constant 0 : index
    %1 = memref.load %0[%c0] : memref<1xi32>
    vector.print %1 : i32
    %cast = memref.cast %0 : memref<1xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

// CHECK: observed
// CHECK-NEXT: {{^}}16436{{$}}
