// Workgroup, private and buffer memory in each spelling. A value moves on by one thread through
// each workgroup buffer, and stays with its thread through each private one.
!attributed = memref<8xi32, #gpu.address_space<workgroup>>
!numbered = memref<8xi32, 3>
!classed = memref<8xi32, #spirv.storage_class<Workgroup>>
!private = memref<i32, #gpu.address_space<private>>
!function = memref<i32, #spirv.storage_class<Function>>
!global = memref<8xi32, #gpu.address_space<global>>
!storage = memref<8xi32, #spirv.storage_class<StorageBuffer>>
module attributes {gpu.container_module} {
  gpu.module @kernels {
    memref.global "private" @tile : !numbered = uninitialized
    memref.global "private" @mine : memref<i32, 5> = uninitialized
    gpu.func @pass_on(%a: !global, %b: !storage, %c: memref<8xi32, 1>)
        workgroup(%w0: !attributed) private(%p0: !private) kernel {
      %i = gpu.thread_id x
      %next = affine.apply affine_map<(i) -> ((i + 1) mod 8)>(%i)
      %w1 = memref.get_global @tile : !numbered
      %w2 = memref.alloc() : !classed
      %p1 = memref.get_global @mine : memref<i32, 5>
      %p2 = memref.alloca() : !function
      %v0 = arith.index_cast %i : index to i32
      memref.store %v0, %p0[] : !private
      memref.store %v0, %p1[] : memref<i32, 5>
      memref.store %v0, %p2[] : !function
      memref.store %v0, %w0[%i] : !attributed
      gpu.barrier
      %v1 = memref.load %w0[%next] : !attributed
      memref.store %v1, %w1[%i] : !numbered
      gpu.barrier
      %v2 = memref.load %w1[%next] : !numbered
      memref.store %v2, %w2[%i] : !classed
      gpu.barrier
      %v3 = memref.load %w2[%next] : !classed
      %q0 = memref.load %p0[] : !private
      %q1 = memref.load %p1[] : memref<i32, 5>
      %q2 = memref.load %p2[] : !function
      %square = arith.muli %q0, %q1 : i32
      memref.store %v3, %a[%i] : !global
      memref.store %square, %b[%i] : !storage
      memref.store %q2, %c[%i] : memref<8xi32, 1>
      gpu.return
    }
  }
  func.func @main() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c8 = arith.constant 8 : index
    %a = gpu.alloc () : !global
    %b = memref.alloc() : !storage
    %c = memref.alloc() : memref<8xi32, 1>
    gpu.launch_func @kernels::@pass_on blocks in (%c1, %c1, %c1) threads in (%c8, %c1, %c1)
        args(%a : !global, %b : !storage, %c : memref<8xi32, 1>)
    %host = memref.alloc() : memref<8xi32>
    gpu.memcpy %host, %a : memref<8xi32>, !global
    // CHECK: ( 3, 4, 5, 6, 7, 0, 1, 2 )
    %shown1 = vector.load %host[%c0] : memref<8xi32>, vector<8xi32>
    vector.print %shown1 : vector<8xi32>
    // CHECK-NEXT: ( 0, 1, 4, 9, 16, 25, 36, 49 )
    %squares = vector.load %b[%c0] : !storage, vector<8xi32>
    vector.print %squares : vector<8xi32>
    // CHECK-NEXT: ( 0, 1, 2, 3, 4, 5, 6, 7 )
    %plain = memref.memory_space_cast %c : memref<8xi32, 1> to memref<8xi32>
    %shown2 = vector.load %plain[%c0] : memref<8xi32>, vector<8xi32>
    vector.print %shown2 : vector<8xi32>
    return
  }
}
