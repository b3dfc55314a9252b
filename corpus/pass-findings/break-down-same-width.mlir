// PASS: test-vector-break-down-bitcast
// timeout: A bitcast between types of one width.
// Pass: test-vector-break-down-bitcast.
module attributes {gpu.container_module} {
  memref.global "private" @output : memref<1x6xi16> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c6 = arith.constant 6 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output : memref<1x6xi16>
    gpu.launch blocks(%arg0, %arg1, %arg2) in (%arg6 = %c1, %arg7 = %c1, %arg8 = %c1) threads(%arg3, %arg4, %arg5) in (%arg9 = %c1, %arg10 = %c1, %arg11 = %c1) {
      %cst = arith.constant dense<-2.000000e+00> : vector<6xf16>
      %c0_0 = arith.constant 0 : index
      %1 = vector.bitcast %cst : vector<6xf16> to vector<6xi16>
      vector.store %1, %0[%c0_0, %c0_0] : memref<1x6xi16>, vector<6xi16>
      gpu.terminator
    }
    scf.for %arg0 = %c0 to %c1 step %c1 {
      scf.for %arg1 = %c0 to %c6 step %c1 {
        %1 = memref.load %0[%arg0, %arg1] : memref<1x6xi16>
        vector.print %1 : i16
      }
    }
    return
  }
}

// RUN: timeout 10 sh -c 'mlir-opt %s --pass-pipeline='\''builtin.module(func.func(test-vector-break-down-bitcast),gpu.module(func.func(test-vector-break-down-bitcast)))'\'''
