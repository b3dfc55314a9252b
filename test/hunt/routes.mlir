// A fault of the canonicalizer is the same finding, whether a pass or a lowering meets it.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: vksmith reduce %s --transform=canonicalize -o pass.mlir --report pass.md
// RUN: vksmith reduce %s --pipeline=stock --passes=canonicalize -o stock.mlir --report stock.md
// RUN: for report in pass stock; do FileCheck %s < $report.md; done
// CHECK: # canonicalize, pattern IndexCastOfIndexCast

module attributes {gpu.container_module} {
  memref.global "private" @data : memref<1xi32> = dense<300>
  func.func @main() {
    %one = arith.constant 1 : index
    %data = memref.get_global @data : memref<1xi32>
    gpu.launch_func @kernels::@narrow blocks in (%one, %one, %one) threads in (%one, %one, %one)
        args(%data : memref<1xi32>)
    return
  }
  gpu.module @kernels {
    gpu.func @narrow(%data: memref<1xi32>) kernel {
      %zero = arith.constant 0 : index
      %loaded = memref.load %data[%zero] : memref<1xi32>
      %wide = arith.index_castui %loaded : i32 to index
      %byte = arith.index_cast %wide : index to i8
      %back = arith.index_cast %byte : i8 to index
      %result = arith.index_castui %back : index to i32
      memref.store %result, %data[%zero] : memref<1xi32>
      gpu.return
    }
  }
}
