// Each thread leaves the loop with the first value that is not below its bound. lavapipe 22.3
// gives it what the last thread to leave loaded. vksmith's own pipeline works around that.
// Verdict: mismatch. Pipeline: stock.
// CHECK: {{^}}5{{$}}
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @search(%sorted: memref<4xi32>, %out: memref<4xi32>) kernel {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %ten = arith.constant 10 : i32
      %thread = gpu.thread_id x
      %id = arith.index_cast %thread : index to i32
      %bound = arith.muli %id, %ten : i32
      %found:2 = scf.while (%i = %c0) : (index) -> (index, i32) {
        %value = memref.load %sorted[%i] : memref<4xi32>
        %is_below = arith.cmpi slt, %value, %bound : i32
        scf.condition(%is_below) %i, %value : index, i32
      } do {
      ^bb0(%i: index, %value: i32):
        %next = arith.addi %i, %c1 : index
        scf.yield %next : index
      }
      memref.store %found#1, %out[%thread] : memref<4xi32>
      gpu.return
    }
  }
  memref.global "private" @sorted : memref<4xi32> = dense<[5, 15, 25, 35]>
  memref.global "private" @out : memref<4xi32> = dense<0>
  func.func @main() {
    %c0 = arith.constant 0 : index
    %one = arith.constant 1 : index
    %four = arith.constant 4 : index
    %sorted = memref.get_global @sorted : memref<4xi32>
    %out = memref.get_global @out : memref<4xi32>
    gpu.launch_func @kernels::@search blocks in (%one, %one, %one) threads in (%four, %one, %one)
        args(%sorted : memref<4xi32>, %out : memref<4xi32>)
    %first = memref.load %out[%c0] : memref<4xi32>
    vector.print %first : i32
    return
  }
}
