// SwiftShader: a store in the condition of a loop is lost when threads leave the loop at different
// times.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_function10(%arg0: vector<4xi8>, %arg1: f16, %arg2: i32, %arg3: memref<10x9xf32>, %arg4: memref<?x?xi32>, %arg5: memref<10x29xf32>, %arg6: memref<10x4xi32>, %arg7: index) {
      %c0 = arith.constant 0 : index
      %c4 = arith.constant 4 : index
      %c5 = arith.constant 5 : index
      %c0_i8 = arith.constant 0 : i8
      %c1_i8 = arith.constant 1 : i8
      %0 = memref.load %arg4[%arg7, %c4] : memref<?x?xi32>
      %1 = arith.trunci %0 : i32 to i8
      %2 = scf.while (%arg8 = %1) : (i8) -> i8 {
        %3 = memref.load %arg4[%arg7, %c5] : memref<?x?xi32>
        %4 = arith.cmpi sgt, %arg8, %c0_i8 : i8
        memref.store %3, %arg6[%arg7, %c0] : memref<10x4xi32>
        scf.condition(%4) %arg8 : i8
      } do {
      ^bb0(%arg8: i8):
        %3 = arith.subi %arg8, %c1_i8 : i8
        scf.yield %3 : i8
      }
      return
    }
    gpu.func @kernel(%arg0: memref<?x?xi32>, %arg1: memref<10x9xf32>, %arg2: i32, %arg3: memref<10x29xf32>, %arg4: memref<10x4xi32>) kernel {
      %cst = arith.constant dense<0> : vector<4xi8>
      %cst_0 = arith.constant 0.000000e+00 : f16
      %thread_id_x = gpu.thread_id  x
      func.call @kernel_function10(%cst, %cst_0, %arg2, %arg1, %arg0, %arg3, %arg4, %thread_id_x) : (vector<4xi8>, f16, i32, memref<10x9xf32>, memref<?x?xi32>, memref<10x29xf32>, memref<10x4xi32>, index) -> ()
      func.call @kernel_function10(%cst, %cst_0, %arg2, %arg1, %arg0, %arg3, %arg4, %thread_id_x) : (vector<4xi8>, f16, i32, memref<10x9xf32>, memref<?x?xi32>, memref<10x29xf32>, memref<10x4xi32>, index) -> ()
      gpu.return
    }
  }
  func.func @main() {
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @in_i32 : memref<10x10xi32>
    %cast = memref.cast %0 : memref<10x10xi32> to memref<?x?xi32>
    %1 = memref.get_global @in_f32 : memref<10x9xf32>
    %memref = gpu.alloc  () : memref<10x9xf32>
    %2 = memref.get_global @out_f32 : memref<10x29xf32>
    %3 = memref.get_global @out_i32 : memref<10x4xi32>
    %c6_i32 = arith.constant 6 : i32
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c2, %c1, %c1)  args(%cast : memref<?x?xi32>, %memref : memref<10x9xf32>, %c6_i32 : i32, %2 : memref<10x29xf32>, %3 : memref<10x4xi32>)
    %reinterpret_cast = memref.reinterpret_cast %3 to offset: [0], sizes: [1], strides: [1] : memref<10x4xi32> to memref<1xi32>
    vector.print str "observed\0A"
    %c0 = arith.constant 0 : index
    %4 = memref.load %reinterpret_cast[%c0] : memref<1xi32>
    vector.print %4 : i32
    gpu.memcpy  %1, %memref : memref<10x9xf32>, memref<10x9xf32>
    %cast_0 = memref.cast %2 : memref<10x29xf32> to memref<*xf32>
    call @printMemrefF32(%cast_0) : (memref<*xf32>) -> ()
    %cast_1 = memref.cast %3 : memref<10x4xi32> to memref<*xi32>
    call @printMemrefI32(%cast_1) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefF32(memref<*xf32>)
  func.func private @printMemrefI32(memref<*xi32>)
  memref.global "private" @in_i32 : memref<10x10xi32> = dense<[[-11, 3, 3, 7, 1, 2559722, -68, -127, 42, 36], [-53, -21, 77, 127, 11, -5, -7, 6, 39, -25], [126, -4, 65, -28, 17, -2147483648, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]>
  memref.global "private" @in_f32 : memref<10x9xf32> = dense<0.000000e+00>
  memref.global "private" @out_f32 : memref<10x29xf32> = dense<0.000000e+00>
  memref.global "private" @out_i32 : memref<10x4xi32> = dense<0>
}

// CHECK: observed
// CHECK-NEXT: {{^}}2559722{{$}}
