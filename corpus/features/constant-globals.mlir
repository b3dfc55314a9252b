// One constant lives in the kernel's module. Another, in read-only host memory, is passed twice.
module attributes {gpu.container_module} {
  memref.global "private" constant @weights : memref<4xi32> = dense<[1, 10, 100, 1000]>
  gpu.module @kernels {
    memref.global "private" constant @primes : memref<2x2xi32> = dense<[[2, 3], [5, 7]]>
    gpu.func @weigh(%a: memref<4xi32>, %b: memref<4xi32>, %out: memref<4xi32>) kernel {
      %i = gpu.thread_id x
      %table = memref.get_global @primes : memref<2x2xi32>
      %primes = memref.collapse_shape %table [[0, 1]] : memref<2x2xi32> into memref<4xi32>
      %prime = memref.load %primes[%i] : memref<4xi32>
      %x = memref.load %a[%i] : memref<4xi32>
      %y = memref.load %b[%i] : memref<4xi32>
      %product = arith.muli %prime, %x : i32
      %sum = arith.addi %product, %y : i32
      memref.store %sum, %out[%i] : memref<4xi32>
      gpu.return
    }
  }
  func.func @main() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %weights = memref.get_global @weights : memref<4xi32>
    %out = memref.alloca() : memref<4xi32>
    gpu.launch_func @kernels::@weigh blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1)
        args(%weights : memref<4xi32>, %weights : memref<4xi32>, %out : memref<4xi32>)
    // CHECK: ( 3, 40, 600, 8000 )
    %shown1 = vector.load %out[%c0] : memref<4xi32>, vector<4xi32>
    vector.print %shown1 : vector<4xi32>
    return
  }
}
