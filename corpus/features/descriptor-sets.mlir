// Explicit bindings in several sets, with gaps, beside an argument that has none.
module attributes {gpu.container_module} {
  memref.global "private" @a : memref<2xi32> = dense<[50, 70]>
  memref.global "private" @b : memref<2xi32> = dense<[1, 2]>
  memref.global "private" @c : memref<2xi32> = dense<[2, 3]>
  gpu.module @kernels {
    gpu.func @combine(%a: memref<2xi32> {spirv.interface_var_abi = #spirv.interface_var_abi<(3, 7)>},
                      %b: memref<2xi32>,
                      %c: memref<2xi32> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 2)>},
                      %out: memref<2xi32> {spirv.interface_var_abi = #spirv.interface_var_abi<(1, 0)>})
        kernel {
      %i = gpu.thread_id x
      %x = memref.load %a[%i] : memref<2xi32>
      %y = memref.load %b[%i] : memref<2xi32>
      %z = memref.load %c[%i] : memref<2xi32>
      %difference = arith.subi %x, %y : i32
      %product = arith.muli %difference, %z : i32
      memref.store %product, %out[%i] : memref<2xi32>
      gpu.return
    }
  }
  func.func @main() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %a = memref.get_global @a : memref<2xi32>
    %b = memref.get_global @b : memref<2xi32>
    %c = memref.get_global @c : memref<2xi32>
    %out = memref.alloc() : memref<2xi32>
    gpu.launch_func @kernels::@combine blocks in (%c1, %c1, %c1) threads in (%c2, %c1, %c1)
        args(%a : memref<2xi32>, %b : memref<2xi32>, %c : memref<2xi32>, %out : memref<2xi32>)
    // CHECK: ( 98, 204 )
    %shown1 = vector.load %out[%c0] : memref<2xi32>, vector<2xi32>
    vector.print %shown1 : vector<2xi32>
    return
  }
}
