// PASS: test-arith-emulate-wide-int{function-prefix=''}
// invalid-ir: A vector of rank 0.
// Pass: test-arith-emulate-wide-int. Pattern: ConvertExtUI.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_body(%arg0: memref<1xi32>) {
      %c0 = arith.constant 0 : index
      %true = arith.constant true
      %cst = arith.constant dense<1> : vector<i64>
      %0 = vector.broadcast %true : i1 to vector<i1>
      %1 = arith.extui %0 : vector<i1> to vector<i64>
      %2 = arith.cmpi uge, %1, %cst : vector<i64>
      %3 = vector.extract %2[] : i1 from vector<i1>
      %4 = arith.extui %3 : i1 to i32
      memref.store %4, %arg0[%c0] : memref<1xi32>
      return
    }
    gpu.func @kernel(%arg0: memref<1xi32>) kernel {
      func.call @kernel_body(%arg0) : (memref<1xi32>) -> ()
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

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-arith-emulate-wide-int{function-prefix='\'''\''}),gpu.module(func.func(test-arith-emulate-wide-int{function-prefix='\'''\''})))'
