// SwiftShader folds SMin, SMax and ConvertSToF on constants as if they were unsigned.
// Verdict: mismatch. Pipeline: vksmith.
// CHECK: {{^}}-5{{$}}
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @fold(%out: memref<i32>) kernel {
      %negative = arith.constant -5 : i32
      %positive = arith.constant 8 : i32
      %least = arith.minsi %negative, %positive : i32
      memref.store %least, %out[] : memref<i32>
      gpu.return
    }
  }
  memref.global "private" @out : memref<i32> = dense<0>
  func.func @main() {
    %one = arith.constant 1 : index
    %out = memref.get_global @out : memref<i32>
    gpu.launch_func @kernels::@fold blocks in (%one, %one, %one) threads in (%one, %one, %one)
        args(%out : memref<i32>)
    %result = memref.load %out[] : memref<i32>
    vector.print %result : i32
    return
  }
}
