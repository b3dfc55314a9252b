// SwiftShader: a branch whose one arm yields a minimum of constants gives the other arm's constant.
// Verdict: mismatch. Pipeline: vksmith.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, SignedZeroInfNanPreserve], [SPV_KHR_float_controls]>, #spirv.resource_limits<subgroup_size = 4>>} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi1>, %arg1: memref<1xi32>, %arg2: memref<1xf32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
      %c0 = arith.constant 0 : index
      %cst = arith.constant 6.750000e+00 : f32
      %cst_0 = arith.constant dense<[65, 18855, 244]> : vector<3xi16>
      %cst_1 = arith.constant dense<[-8, -27356, 4]> : vector<3xi16>
      %0 = arith.minui %cst_0, %cst_1 : vector<3xi16>
      %1 = memref.load %arg0[%c0] : memref<1xi1>
      %2 = scf.if %1 -> (vector<3xi16>) {
        %other = arith.constant dense<[777, 5, 6]> : vector<3xi16>
        scf.yield %other : vector<3xi16>
      } else {
        scf.yield %0 : vector<3xi16>
      }
      %3 = vector.extract %2[0] : i16 from vector<3xi16>
      %4 = arith.extsi %3 : i16 to i32
      memref.store %4, %arg1[%c0] : memref<1xi32>
      memref.store %cst, %arg2[%c0] : memref<1xf32>
      gpu.return
    }
  }
  memref.global "private" @input1 : memref<1xi1> = dense<false>
  memref.global "private" @output : memref<1xi32> = dense<0>
  memref.global "private" @output1 : memref<1xf32> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input1 : memref<1xi1>
    %1 = memref.get_global @output : memref<1xi32>
    %2 = memref.get_global @output1 : memref<1xf32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi1>, %1 : memref<1xi32>, %2 : memref<1xf32>)
    vector.print str "observed\0A"
    %c0 = arith.constant 0 : index
    %3 = memref.load %1[%c0] : memref<1xi32>
    vector.print %3 : i32
    %cast = memref.cast %2 : memref<1xf32> to memref<*xf32>
    call @printMemrefF32(%cast) : (memref<*xf32>) -> ()
    %cast_0 = memref.cast %1 : memref<1xi32> to memref<*xi32>
    call @printMemrefI32(%cast_0) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefF32(memref<*xf32>)
  func.func private @printMemrefI32(memref<*xi32>)
}

// CHECK: observed
// CHECK-NEXT: {{^}}65{{$}}
