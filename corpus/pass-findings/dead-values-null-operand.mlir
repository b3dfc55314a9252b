// PASS: remove-dead-values{canonicalize=false}
// invalid-ir: An op that is kept loses the value of an operand.
// Pass: remove-dead-values.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel() kernel {
      %cst = arith.constant 6.000000e+00 : f64
      %false = arith.constant false
      %c0 = arith.constant 0 : index
      %alloc = memref.alloc() : memref<f64>
      scf.while : () -> () {
        scf.condition(%false)
      } do {
        scf.index_switch %c0 
        default {
          memref.store %cst, %alloc[] : memref<f64>
        }
        scf.yield
      }
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values{canonicalize=false})'
