// PASS: test-vector-unrolling-patterns
// mismatch: An unrolled store of rank 3 leaves elements unwritten.
// Pass: test-vector-unrolling-patterns. Pattern: UnrollStorePattern. Shown by: IR.
module attributes {gpu.container_module} {
  memref.global "private" @output1 : memref<1x8xi32> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @output1 : memref<1x8xi32>
    gpu.launch blocks(%arg0, %arg1, %arg2) in (%arg6 = %c1, %arg7 = %c1, %arg8 = %c1) threads(%arg3, %arg4, %arg5) in (%arg9 = %c1, %arg10 = %c1, %arg11 = %c1) {
      %cst = arith.constant dense<[[[40078089, 1], [-458237758, 753595133]], [[1, 2147483646], [1048575, -478025347]]]> : vector<2x2x2xi32>
      %c0_0 = arith.constant 0 : index
      %subview = memref.subview %0[%c0_0, 0] [1, 8] [1, 1] : memref<1x8xi32> to memref<8xi32, strided<[1], offset: ?>>
      %expand_shape = memref.expand_shape %subview [[0, 1, 2]] output_shape [2, 2, 2] : memref<8xi32, strided<[1], offset: ?>> into memref<2x2x2xi32, strided<[4, 2, 1], offset: ?>>
      vector.store %cst, %expand_shape[%c0_0, %c0_0, %c0] : memref<2x2x2xi32, strided<[4, 2, 1], offset: ?>>, vector<2x2x2xi32>
      gpu.terminator
    }
    %cast = memref.cast %0 : memref<1x8xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(test-vector-unrolling-patterns),gpu.module(func.func(test-vector-unrolling-patterns)))' | FileCheck %s
// CHECK: gpu.launch blocks({{.*}}, {{.*}}, {{.*}}) in ({{.*}} = {{.*}}, {{.*}} = {{.*}}, {{.*}} = {{.*}}) threads({{.*}}, {{.*}}, {{.*}}) in ({{.*}} = {{.*}}, {{.*}} = {{.*}}, {{.*}} = {{.*}}) {
