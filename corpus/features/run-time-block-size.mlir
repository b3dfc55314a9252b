// One kernel at several block sizes, with a reduction over the block.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @count(%out: memref<3xi32>) kernel {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %x = gpu.thread_id x
      %y = gpu.thread_id y
      %width = gpu.block_dim x
      %height = gpu.block_dim y
      %id = affine.apply affine_map<(x, y)[w] -> (x + y * w)>(%x, %y)[%width]
      %value = arith.index_cast %id : index to i32
      %sum = gpu.all_reduce add %value uniform {} : (i32) -> i32
      %is_first = arith.cmpi eq, %id, %c0 : index
      scf.if %is_first {
        %w = arith.index_cast %width : index to i32
        %h = arith.index_cast %height : index to i32
        memref.store %w, %out[%c0] : memref<3xi32>
        memref.store %h, %out[%c1] : memref<3xi32>
        memref.store %sum, %out[%c2] : memref<3xi32>
      }
      gpu.return
    }
  }
  func.func @launch(%width: index, %height: index) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %out = memref.alloca() : memref<3xi32>
    gpu.launch_func @kernels::@count blocks in (%c1, %c1, %c1) threads in (%width, %height, %c1)
        args(%out : memref<3xi32>)
    %shown1 = vector.load %out[%c0] : memref<3xi32>, vector<3xi32>
    vector.print %shown1 : vector<3xi32>
    return
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %c5 = arith.constant 5 : index
    %c100 = arith.constant 100 : index
    // CHECK: ( 1, 1, 0 )
    call @launch(%c1, %c1) : (index, index) -> ()
    // CHECK-NEXT: ( 5, 3, 105 )
    call @launch(%c5, %c3) : (index, index) -> ()
    // CHECK-NEXT: ( 100, 1, 4950 )
    call @launch(%c100, %c1) : (index, index) -> ()
    return
  }
}
