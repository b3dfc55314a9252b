// RADV 25, for navi31: a shuffle beside a clustered i64 reduction defines a value of the wrong size.
// Verdict: driver-crash. Pipeline: vksmith.
module attributes {gpu.container_module, vksmith.spirv_forms = ["subgroups.shuffle-up"], vksmith.spirv_seed = 936573534 : i32} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<?x?xi64, strided<[?, 1], offset: ?>>, %arg1: memref<64x3xi64>) kernel {
      %0 = gpu.lane_id
      %c1 = arith.constant 1 : index
      %c7 = arith.constant 7 : index
      %1 = memref.load %arg0[%0, %c7] : memref<?x?xi64, strided<[?, 1], offset: ?>>
      %2 = gpu.subgroup_reduce  maxsi %1 cluster(size = 4) : (i64) -> i64
      memref.store %2, %arg1[%0, %c1] : memref<64x3xi64>
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c64 = arith.constant 64 : index
    %0 = memref.get_global @in_i64 : memref<129x11xi64>
    %subview = memref.subview %0[1, 2] [64, 8] [2, 1] : memref<129x11xi64> to memref<64x8xi64, strided<[22, 1], offset: 13>>
    %cast = memref.cast %subview : memref<64x8xi64, strided<[22, 1], offset: 13>> to memref<?x?xi64, strided<[?, 1], offset: ?>>
    %1 = memref.get_global @out_i64 : memref<64x3xi64>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c64, %c1, %c1)  args(%cast : memref<?x?xi64, strided<[?, 1], offset: ?>>, %1 : memref<64x3xi64>)
    return
  }
  memref.global "private" @in_i64 : memref<129x11xi64> = dense<0>
  memref.global "private" @out_i64 : memref<64x3xi64> = dense<0>
}
