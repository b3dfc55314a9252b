// PASS: arith-int-range-narrowing{int-bitwidths-supported=1,8,16,32,64}
// mismatch: A signed comparison is narrowed to a width that holds its operands only as unsigned.
// Pass: arith-int-range-narrowing. Pattern: NarrowCmpI. Shown by: runner.
module {
  memref.global "private" @output : memref<1xi32> = dense<0>
  func.func @main() {
    %0 = memref.get_global @output : memref<1xi32>
    call @main_kernel(%0) : (memref<1xi32>) -> ()
    %c0 = arith.constant 0 : index
    %1 = memref.load %0[%c0] : memref<1xi32>
    vector.print %1 : i32
    return
  }
  func.func @main_kernel(%arg0: memref<1xi32>) {
    %c0 = arith.constant 0 : index
    %c0_i64 = arith.constant 0 : i64
    %0 = arith.index_castui %c0_i64 : i64 to index
    %idx65535 = index.constant 65535
    %1 = arith.cmpi sge, %0, %idx65535 : index
    %2 = arith.extsi %1 : i1 to i32
    memref.store %2, %arg0[%c0] : memref<1xi32>
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-int-range-narrowing{int-bitwidths-supported=1,8,16,32,64})' | mlir-opt -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}0{{$}}
// CHECK-NOT: {{.}}
