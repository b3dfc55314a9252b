// NVIDIA 580: beside an f64 division, an even number masked with 1 and then scaled is not 0.
// Verdict: mismatch. Pipeline: vksmith.
module attributes {gpu.container_module} {
  memref.global "private" @input : memref<1xi64> = dense<8206287836367458>
  memref.global "private" @input1 : memref<12x2xf64> = dense<0.000000e+00>
  memref.global "private" @output : memref<1xi64> = dense<0>
  memref.global "private" @output1 : memref<1xf64> = dense<0.000000e+00>
  func.func @main() {
    %c1_i64 = arith.constant 1 : i64
    %c1 = arith.constant 1 : index
    %cst = arith.constant -2.9880897694992541 : f64
    %0 = memref.get_global @input : memref<1xi64>
    %1 = memref.get_global @input1 : memref<12x2xf64>
    %2 = memref.get_global @output : memref<1xi64>
    %3 = memref.get_global @output1 : memref<1xf64>
    gpu.launch_func  @main_kernel::@main_kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%1 : memref<12x2xf64>, %0 : memref<1xi64>, %2 : memref<1xi64>, %3 : memref<1xf64>)
    vector.print str "observed\0A"
    %c0 = arith.constant 0 : index
    %4 = memref.load %2[%c0] : memref<1xi64>
    vector.print %4 : i64
    %cast = memref.cast %3 : memref<1xf64> to memref<*xf64>
    call @printMemrefF64(%cast) : (memref<*xf64>) -> ()
    %cast_0 = memref.cast %2 : memref<1xi64> to memref<*xi64>
    call @printMemrefI64(%cast_0) : (memref<*xi64>) -> ()
    return
  }
  gpu.module @main_kernel {
    gpu.func @main_kernel(%arg0: memref<12x2xf64>, %arg1: memref<1xi64>, %arg2: memref<1xi64>, %arg3: memref<1xf64>) kernel attributes {known_block_size = array<i32: 1, 1, 1>, known_grid_size = array<i32: 1, 1, 1>} {
      %cst = arith.constant -2.9880897694992541 : f64
      %c1_i64 = arith.constant 1 : i64
      %c0 = arith.constant 0 : index
      %c7 = arith.constant 7 : index
      %c1 = arith.constant 1 : index
      %c31_i64 = arith.constant 31 : i64
      %0 = memref.load %arg0[%c7, %c1] : memref<12x2xf64>
      %1 = arith.divf %0, %cst : f64
      %2 = memref.load %arg1[%c0] : memref<1xi64>
      %3 = arith.andi %c1_i64, %2 : i64
      %4 = arith.muli %3, %c31_i64 : i64
      memref.store %4, %arg2[%c0] : memref<1xi64>
      memref.store %1, %arg3[%c0] : memref<1xf64>
      gpu.return
    }
  }
  func.func private @printMemrefF64(memref<*xf64>)
  func.func private @printMemrefI64(memref<*xi64>)
}

// CHECK: observed
// CHECK-NEXT: {{^-?}}0{{$}}
