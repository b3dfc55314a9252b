// Copies that turn out only at run time to be onto themselves, by every thread at once. Bytes may be
// packed in words, where storing one takes two steps.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @views(%data: memref<64xi8>, %start: index) kernel {
      %t = gpu.global_id x
      %id = arith.index_cast %t : index to i8
      memref.store %id, %data[%t] : memref<64xi8>
      %all = memref.subview %data[%start] [64] [1]
          : memref<64xi8> to memref<64xi8, strided<[1], offset: ?>>
      memref.copy %data, %all : memref<64xi8> to memref<64xi8, strided<[1], offset: ?>>
      gpu.return
    }
    gpu.func @arguments(%from: memref<64xi8>, %to: memref<64xi8>) kernel {
      memref.copy %from, %to : memref<64xi8> to memref<64xi8>
      gpu.return
    }
  }
  func.func @main() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c8 = arith.constant 8 : index
    %c60 = arith.constant 60 : index
    %data = gpu.alloc () : memref<64xi8>
    gpu.launch_func @kernels::@views blocks in (%c8, %c1, %c1) threads in (%c8, %c1, %c1)
        args(%data : memref<64xi8>, %c0 : index)
    gpu.launch_func @kernels::@arguments blocks in (%c8, %c1, %c1) threads in (%c8, %c1, %c1)
        args(%data : memref<64xi8>, %data : memref<64xi8>)
    gpu.memcpy %data, %data : memref<64xi8>, memref<64xi8>
    %host = memref.alloc() : memref<64xi8>
    gpu.memcpy %host, %data : memref<64xi8>, memref<64xi8>
    %last = vector.load %host[%c60] : memref<64xi8>, vector<4xi8>
    // CHECK: ( 60, 61, 62, 63 )
    vector.print %last : vector<4xi8>
    return
  }
}
