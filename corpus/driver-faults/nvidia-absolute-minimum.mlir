// NVIDIA 580: the absolute value of the least i64 is taken not to be negative.
// Verdict: mismatch. Pipeline: vksmith.
module attributes {gpu.container_module} {
  gpu.module @module1 {
    gpu.func @kernel(%arg0: memref<1xi64>, %arg1: memref<1xi64>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %0 = memref.load %arg0[%c0] : memref<1xi64>
      %1 = math.absi %0 : i64
      %c3770421409_i64 = arith.constant 3770421409 : i64
      %2 = arith.floordivsi %1, %c3770421409_i64 : i64
      memref.store %2, %arg1[%c0] : memref<1xi64>
      gpu.return
    }
  }
  memref.global "private" @input : memref<1xi64> = dense<-9223372036854775808>
  memref.global "private" @output : memref<1xi64> = dense<0>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @input : memref<1xi64>
    %1 = memref.get_global @output : memref<1xi64>
    gpu.launch_func  @module1::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi64>, %1 : memref<1xi64>)
    vector.print str "observed\0A"
    %c0 = arith.constant 0 : index
    %2 = memref.load %1[%c0] : memref<1xi64>
    vector.print %2 : i64
    %cast = memref.cast %1 : memref<1xi64> to memref<*xi64>
    call @printMemrefI64(%cast) : (memref<*xi64>) -> ()
    return
  }
  func.func private @printMemrefI64(memref<*xi64>)
}

// CHECK: observed
// CHECK-NEXT: {{^}}-2446244342{{$}}
