// gpu.memset on device memory of each element type. Three elements do not fill whole words.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index

  %i1 = arith.constant true
  %device_i1 = gpu.alloc () : memref<3xi1>
  %host_i1 = memref.alloc() : memref<3xi1>
  gpu.memset %device_i1, %i1 : memref<3xi1>, i1
  gpu.memcpy %host_i1, %device_i1 : memref<3xi1>, memref<3xi1>
  %last_i1 = memref.load %host_i1[%c2] : memref<3xi1>
  // CHECK: 1
  vector.print %last_i1 : i1

  %i8 = arith.constant -7 : i8
  %device_i8 = gpu.alloc () : memref<3xi8>
  %host_i8 = memref.alloc() : memref<3xi8>
  gpu.memset %device_i8, %i8 : memref<3xi8>, i8
  gpu.memcpy %host_i8, %device_i8 : memref<3xi8>, memref<3xi8>
  %last_i8 = memref.load %host_i8[%c2] : memref<3xi8>
  // CHECK-NEXT: -7
  vector.print %last_i8 : i8

  %i16 = arith.constant -300 : i16
  %device_i16 = gpu.alloc () : memref<3xi16>
  %host_i16 = memref.alloc() : memref<3xi16>
  gpu.memset %device_i16, %i16 : memref<3xi16>, i16
  gpu.memcpy %host_i16, %device_i16 : memref<3xi16>, memref<3xi16>
  %last_i16 = memref.load %host_i16[%c2] : memref<3xi16>
  // CHECK-NEXT: -300
  vector.print %last_i16 : i16

  %i32 = arith.constant 70000 : i32
  %device_i32 = gpu.alloc () : memref<3xi32>
  %host_i32 = memref.alloc() : memref<3xi32>
  gpu.memset %device_i32, %i32 : memref<3xi32>, i32
  gpu.memcpy %host_i32, %device_i32 : memref<3xi32>, memref<3xi32>
  %last_i32 = memref.load %host_i32[%c2] : memref<3xi32>
  // CHECK-NEXT: 70000
  vector.print %last_i32 : i32

  %i64 = arith.constant -5000000000 : i64
  %device_i64 = gpu.alloc () : memref<3xi64>
  %host_i64 = memref.alloc() : memref<3xi64>
  gpu.memset %device_i64, %i64 : memref<3xi64>, i64
  gpu.memcpy %host_i64, %device_i64 : memref<3xi64>, memref<3xi64>
  %last_i64 = memref.load %host_i64[%c2] : memref<3xi64>
  // CHECK-NEXT: -5000000000
  vector.print %last_i64 : i64

  %index = arith.constant 5000000000 : index
  %device_index = gpu.alloc () : memref<3xindex>
  %host_index = memref.alloc() : memref<3xindex>
  gpu.memset %device_index, %index : memref<3xindex>, index
  gpu.memcpy %host_index, %device_index : memref<3xindex>, memref<3xindex>
  %last_index = memref.load %host_index[%c2] : memref<3xindex>
  // CHECK-NEXT: 5000000000
  vector.print %last_index : index

  %f16 = arith.constant 1.5 : f16
  %device_f16 = gpu.alloc () : memref<3xf16>
  %host_f16 = memref.alloc() : memref<3xf16>
  gpu.memset %device_f16, %f16 : memref<3xf16>, f16
  gpu.memcpy %host_f16, %device_f16 : memref<3xf16>, memref<3xf16>
  %last_f16 = memref.load %host_f16[%c2] : memref<3xf16>
  // CHECK-NEXT: 1.5
  vector.print %last_f16 : f16

  %f32 = arith.constant -2.25 : f32
  %device_f32 = gpu.alloc () : memref<3xf32>
  %host_f32 = memref.alloc() : memref<3xf32>
  gpu.memset %device_f32, %f32 : memref<3xf32>, f32
  gpu.memcpy %host_f32, %device_f32 : memref<3xf32>, memref<3xf32>
  %last_f32 = memref.load %host_f32[%c2] : memref<3xf32>
  // CHECK-NEXT: -2.25
  vector.print %last_f32 : f32

  %f64 = arith.constant 1.0e300 : f64
  %device_f64 = gpu.alloc () : memref<3xf64>
  %host_f64 = memref.alloc() : memref<3xf64>
  gpu.memset %device_f64, %f64 : memref<3xf64>, f64
  gpu.memcpy %host_f64, %device_f64 : memref<3xf64>, memref<3xf64>
  %last_f64 = memref.load %host_f64[%c2] : memref<3xf64>
  // CHECK-NEXT: 1e+300
  vector.print %last_f64 : f64

  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %byte = memref.load %device_i8[%c2] : memref<3xi8>
    %half = memref.load %device_f16[%c2] : memref<3xf16>
    // CHECK-NEXT: -7 1.5
    gpu.printf "%d %g\n", %byte, %half : i8, f16
    gpu.terminator
  }
  return
}
