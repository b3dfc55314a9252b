// PASS: test-vector-contraction-prepare-for-mmt-lowering
// mismatch: The contraction loses its kind.
// Pass: test-vector-contraction-prepare-for-mmt-lowering. Pattern: CanonicalizeContractMatmulToMMT. Shown by: IR.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body(%arg0: memref<1xindex>) {
      %c0 = arith.constant 0 : index
      %cst = arith.constant dense<[[-6, -5, -4], [-3, -2, -1], [0, 1, 2], [3, 4, 5]]> : vector<4x3xindex>
      %cst_0 = arith.constant dense<[[-1724653371, 16385], [-8, 1283459517], [-2147483647, -2147483648], [1, 6]]> : vector<4x2xindex>
      %cst_1 = arith.constant dense<0> : vector<2x3xindex>
      %0 = vector.contract {indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<xor>} %cst_0, %cst, %cst_1 : vector<4x2xindex>, vector<4x3xindex> into vector<2x3xindex>
      %1 = vector.extract %0[0, 0] : index from vector<2x3xindex>
      memref.store %1, %arg0[%c0] : memref<1xindex>
      return
    }
    gpu.func @kernel(%arg0: memref<1xindex>) kernel {
      func.call @kernel_body(%arg0) : (memref<1xindex>) -> ()
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xindex> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1xindex>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xindex>)
    scf.for %arg0 = %c0 to %c1 step %c1 {
      %1 = memref.load %0[%arg0] : memref<1xindex>
      vector.print %1 : index
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-vector-contraction-prepare-for-mmt-lowering),gpu.module(func.func(test-vector-contraction-prepare-for-mmt-lowering)))' | FileCheck %s
// CHECK-NOT: {{.*}} = vector.transpose {{.*}}, [1, 0] : vector<4x3xindex> to vector<3x4xindex>
