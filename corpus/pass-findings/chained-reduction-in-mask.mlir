// PASS: test-vector-chained-reduction-folding-patterns
// invalid-ir: A reduction inside `vector.mask`.
// Pass: test-vector-chained-reduction-folding-patterns. Pattern: ChainedReduction.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body(%arg0: vector<6xf32>, %arg1: memref<1xf32>) {
      %c0 = arith.constant 0 : index
      %cst = arith.constant dense<1.750000e+00> : vector<6xf32>
      %cst_0 = arith.constant dense<false> : vector<6xi1>
      %0 = vector.reduction <add>, %cst : vector<6xf32> into f32
      %1 = vector.mask %cst_0 { vector.reduction <add>, %arg0, %0 : vector<6xf32> into f32 } : vector<6xi1> -> f32
      memref.store %1, %arg1[%c0] : memref<1xf32>
      return
    }
    gpu.func @kernel(%arg0: vector<6xf32>, %arg1: memref<1xf32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      func.call @kernel_body(%arg0, %arg1) : (vector<6xf32>, memref<1xf32>) -> ()
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xf32> = dense<0.000000e+00>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %cst = arith.constant dense<[-5.750000e+00, 6.500000e+00, 7.500000e-01, -3.750000e+00, 7.500000e+00, 5.250000e+00]> : vector<6xf32>
    %0 = memref.get_global @output : memref<1xf32>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%cst : vector<6xf32>, %0 : memref<1xf32>)
    %cast = memref.cast %0 : memref<1xf32> to memref<*xf32>
    call @printMemrefF32(%cast) : (memref<*xf32>) -> ()
    return
  }
  func.func private @printMemrefF32(memref<*xf32>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-vector-chained-reduction-folding-patterns),gpu.module(func.func(test-vector-chained-reduction-folding-patterns)))'
