// A subview drops one of two unit dimensions, and keeps one whose step is not 1.
// CHECK: ( 0, 7 )
module attributes {gpu.container_module} {
  memref.global "private" @data : memref<1x2x1xi32> = dense<0>
  gpu.module @kernels {
    gpu.func @store(%data: memref<1x2x1xi32>, %step: index) kernel {
      %c0 = arith.constant 0 : index
      %seven = arith.constant 7 : i32
      %view = memref.subview %data[0, 1, 0] [1, 1, 1] [1, 1, %step]
          : memref<1x2x1xi32> to memref<1x1xi32, strided<[1, ?], offset: 1>>
      memref.store %seven, %view[%c0, %c0] : memref<1x1xi32, strided<[1, ?], offset: 1>>
      gpu.return
    }
  }
  func.func @main() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %data = memref.get_global @data : memref<1x2x1xi32>
    gpu.launch_func @kernels::@store blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
        args(%data : memref<1x2x1xi32>, %c1 : index)
    %flat = memref.collapse_shape %data [[0, 1, 2]] : memref<1x2x1xi32> into memref<2xi32>
    %shown = vector.load %flat[%c0] : memref<2xi32>, vector<2xi32>
    vector.print %shown : vector<2xi32>
    return
  }
}
