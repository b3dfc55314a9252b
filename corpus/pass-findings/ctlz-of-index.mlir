// PASS: math-expand-ops
// compiler-crash: `ctlz` of an `index`.
// Pass: math-expand-ops. Pattern: math.ctlz::rewrite.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: vector<8xindex>, %arg1: memref<1x10xindex>) kernel {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %0 = math.ctlz %arg0 : vector<8xindex>
      vector.store %0, %arg1[%c0, %c1] : memref<1x10xindex>, vector<8xindex>
      gpu.return
    }
  }
  memref.global "private" @output1 : memref<1x10xindex> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c10 = arith.constant 10 : index
    %c0 = arith.constant 0 : index
    %cst = arith.constant dense<[11, 2147483646, 33554433, 119278796, -722134717, 1, -898777725, 16777215]> : vector<8xindex>
    %0 = memref.get_global @output1 : memref<1x10xindex>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%cst : vector<8xindex>, %0 : memref<1x10xindex>)
    scf.for %arg0 = %c0 to %c1 step %c1 {
      scf.for %arg1 = %c0 to %c10 step %c1 {
        %1 = memref.load %0[%arg0, %arg1] : memref<1x10xindex>
        vector.print %1 : index
      }
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(math-expand-ops)'
