// PASS: arith-int-range-narrowing{int-bitwidths-supported=8,16,32}
// mismatch: A signed minimum is narrowed as if it were unsigned.
// Pass: arith-int-range-narrowing. Pattern: NarrowElementwise. Shown by: runner.
module {
  func.func @kernel(%arg0: memref<1x4xindex>) {
    %c0 = arith.constant 0 : index
    %c129 = arith.constant 129 : index
    %idx-6 = index.constant -6
    %0 = arith.minui %c0, %idx-6 : index
    %1 = arith.minsi %0, %c129 : index
    affine.store %1, %arg0[symbol(%c0) * 7, 2] : memref<1x4xindex>
    return
  }
  memref.global "private" @output : memref<1x4xindex> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %0 = memref.get_global @output : memref<1x4xindex>
    call @kernel(%0) : (memref<1x4xindex>) -> ()
    scf.for %arg0 = %c0 to %c1 step %c1 {
      scf.for %arg1 = %c0 to %c4 step %c1 {
        %1 = memref.load %0[%arg0, %arg1] : memref<1x4xindex>
        vector.print %1 : index
      }
    }
    return
  }
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-int-range-narrowing{int-bitwidths-supported=8,16,32})' | mlir-opt -expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-to-llvm -reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils | FileCheck %s
// CHECK: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NEXT: {{^}}0{{$}}
// CHECK-NOT: {{.}}
