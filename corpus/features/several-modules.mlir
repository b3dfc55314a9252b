// Two modules hold kernels of one name. One kernel runs at two constant block sizes, one runs on
// an empty grid, and one is never launched.
module attributes {gpu.container_module} {
  gpu.module @first {
    gpu.func @apply(%data: memref<4xi32>) kernel {
      %i = gpu.global_id x
      %size = gpu.block_dim x
      %value = arith.index_cast %size : index to i32
      memref.store %value, %data[%i] : memref<4xi32>
      gpu.return
    }
    gpu.func @unused(%x: bf16) kernel {
      gpu.return
    }
  }
  gpu.module @second {
    gpu.func @apply(%data: memref<4xi32>, %factor: i32) kernel {
      %i = gpu.global_id x
      %x = memref.load %data[%i] : memref<4xi32>
      %y = arith.muli %x, %factor : i32
      memref.store %y, %data[%i] : memref<4xi32>
      gpu.return
    }
    gpu.func @greet() kernel {
      gpu.printf "no arguments\n"
      gpu.return
    }
  }
  func.func @main() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    %ten = arith.constant 10 : i32
    %data = memref.alloc() : memref<4xi32>
    gpu.launch_func @first::@apply blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1)
        args(%data : memref<4xi32>)
    gpu.launch_func @first::@apply blocks in (%c1, %c1, %c1) threads in (%c2, %c1, %c1)
        args(%data : memref<4xi32>)
    gpu.launch_func @second::@apply blocks in (%c4, %c1, %c1) threads in (%c1, %c1, %c1)
        args(%data : memref<4xi32>, %ten : i32)
    gpu.launch_func @second::@apply blocks in (%c0, %c1, %c1) threads in (%c1, %c1, %c1)
        args(%data : memref<4xi32>, %ten : i32)
    // CHECK: no arguments
    gpu.launch_func @second::@greet blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
    // CHECK-NEXT: ( 20, 20, 40, 40 )
    %shown1 = vector.load %data[%c0] : memref<4xi32>, vector<4xi32>
    vector.print %shown1 : vector<4xi32>
    return
  }
}
