// PASS: math-expand-ops
// mismatch: An even negative power of 0 is -inf.
// Pass: math-expand-ops. Pattern: math.fpowi::rewrite. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<1xf32>) {
    %c0 = arith.constant 0 : index
    %cst = arith.constant 0.000000e+00 : f16
    %c-4_i16 = arith.constant -4 : i16
    %0 = math.fpowi %cst, %c-4_i16 : f16, i16
    %1 = arith.extf %0 : f16 to f32
    memref.store %1, %arg0[%c0] : memref<1xf32>
    return
  }
  memref.global "private" @output : memref<1xf32> = dense<0.000000e+00>
  func.func @main() {
    %0 = memref.get_global @output : memref<1xf32>
    call @kernel(%0) : (memref<1xf32>) -> ()
    %c0 = arith.constant 0 : index
    %1 = memref.load %0[%c0] : memref<1xf32>
    vector.print %1 : f32 punctuation <comma>
    %2 = arith.bitcast %1 : f32 to i32
    vector.print %2 : i32
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(math-expand-ops)' | mlir-opt -convert-math-to-funcs -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}inf, 2139095040{{$}}
// CHECK-NOT: {{.}}
