// PASS: normalize-memrefs
// invalid-ir: A call keeps the operand's old type.
// Pass: normalize-memrefs.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    func.func private @kernel_function21(%arg0: memref<1x1xi32>, %arg1: memref<1x2xi64, strided<[10, 1], offset: 7>>, %arg2: memref<6xi64>, %arg3: memref<1x2xi32>, %arg4: memref<1x14xi64>, %arg5: index) -> (i64, i64) {
      %c2_i64 = arith.constant 2 : i64
      return %c2_i64, %c2_i64 : i64, i64
    }
    gpu.func @kernel(%arg0: memref<1x2xi64, strided<[10, 1], offset: 7>>, %arg1: memref<1x14xi64>, %arg2: memref<1x1xi32>, %arg3: memref<1x2xi32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
      %c0 = arith.constant 0 : index
      %alloca = memref.alloca() : memref<6xi64>
      %0:2 = func.call @kernel_function21(%arg2, %arg0, %alloca, %arg3, %arg1, %c0) : (memref<1x1xi32>, memref<1x2xi64, strided<[10, 1], offset: 7>>, memref<6xi64>, memref<1x2xi32>, memref<1x14xi64>, index) -> (i64, i64)
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @in_i64 : memref<3x5xi64>
    %subview = memref.subview %0[1, 2] [1, 2] [2, 1] : memref<3x5xi64> to memref<1x2xi64, strided<[10, 1], offset: 7>>
    %1 = memref.get_global @out_i64 : memref<1x14xi64>
    %2 = gpu.wait async
    %memref, %asyncToken = gpu.alloc async [%2] () : memref<1x14xi64>
    %3 = gpu.memcpy async [%asyncToken] %memref, %1 : memref<1x14xi64>, memref<1x14xi64>
    %4 = memref.get_global @in_i32 : memref<1x1xi32>
    %5 = memref.get_global @out_i32 : memref<1x2xi32>
    gpu.wait [%3]
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%subview : memref<1x2xi64, strided<[10, 1], offset: 7>>, %memref : memref<1x14xi64>, %4 : memref<1x1xi32>, %5 : memref<1x2xi32>)
    %6 = gpu.wait async
    %7 = gpu.memcpy async [%6] %1, %memref : memref<1x14xi64>, memref<1x14xi64>
    %8 = gpu.dealloc async [%7] %memref : memref<1x14xi64>
    gpu.wait [%8]
    %cast = memref.cast %1 : memref<1x14xi64> to memref<*xi64>
    call @printMemrefI64(%cast) : (memref<*xi64>) -> ()
    %cast_0 = memref.cast %5 : memref<1x2xi32> to memref<*xi32>
    call @printMemrefI32(%cast_0) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
  func.func private @printMemrefI64(memref<*xi64>)
  memref.global "private" @in_i64 : memref<3x5xi64> = dense<0>
  memref.global "private" @out_i64 : memref<1x14xi64> = dense<0>
  memref.global "private" @in_i32 : memref<1x1xi32> = dense<0>
  memref.global "private" @out_i32 : memref<1x2xi32> = dense<0>
}

// RUN: mlir-opt %s --pass-pipeline='builtin.module(normalize-memrefs)'
