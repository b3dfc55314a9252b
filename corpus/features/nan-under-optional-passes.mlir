// Upstream's spirv-webgpu-prepare turns IsNan into false and merges these two arms into an
// invalid branch, and its pattern for `uno` needs OpenCL. None of that may reach our pipeline.
// CHECK: ( 1, 0 )
module attributes {gpu.container_module, vksmith.passes = ["spirv-webgpu-prepare"]} {
  gpu.module @kernels {
    gpu.func @unordered(%in: memref<2xf32>, %out: memref<2xi32>) kernel {
      %thread = gpu.thread_id x
      %value = memref.load %in[%thread] : memref<2xf32>
      %is_nan = arith.cmpf uno, %value, %value : f32
      %bit = arith.extui %is_nan : i1 to i32
      cf.cond_br %is_nan, ^store(%bit : i32), ^store(%bit : i32)
    ^store(%result: i32):
      memref.store %result, %out[%thread] : memref<2xi32>
      gpu.return
    }
  }
  memref.global "private" constant @in : memref<2xf32> = dense<[0x7FC00000, 1.0]>
  memref.global "private" @out : memref<2xi32> = dense<7>
  func.func @main() {
    %c0 = arith.constant 0 : index
    %one = arith.constant 1 : index
    %two = arith.constant 2 : index
    %in = memref.get_global @in : memref<2xf32>
    %out = memref.get_global @out : memref<2xi32>
    gpu.launch_func @kernels::@unordered blocks in (%one, %one, %one) threads in (%two, %one, %one)
        args(%in : memref<2xf32>, %out : memref<2xi32>)
    %shown = vector.load %out[%c0] : memref<2xi32>, vector<2xi32>
    vector.print %shown : vector<2xi32>
    return
  }
}
