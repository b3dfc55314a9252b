// lavapipe 22.3 misorders a negative i32 that is extended to i64, and a constant. vksmith's own
// pipeline works around that.
// Verdict: mismatch. Pipeline: stock.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @is_negative(%cell: memref<1xi32>) kernel {
      %c0 = arith.constant 0 : index
      %zero = arith.constant 0 : i64
      %narrow = memref.load %cell[%c0] : memref<1xi32>
      %wide = arith.extsi %narrow : i32 to i64
      %is_negative = arith.cmpi slt, %wide, %zero : i64
      %answer = arith.extui %is_negative : i1 to i32
      memref.store %answer, %cell[%c0] : memref<1xi32>
      gpu.return
    }
  }
  memref.global "private" @cell : memref<1xi32> = dense<-8>
  func.func @main() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cell = memref.get_global @cell : memref<1xi32>
    gpu.launch_func @kernels::@is_negative blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
        args(%cell : memref<1xi32>)
    // CHECK: {{^}}1{{$}}
    %answer = memref.load %cell[%c0] : memref<1xi32>
    vector.print %answer : i32
    return
  }
}
