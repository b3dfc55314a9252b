// Results that no single SPIR-V instruction promises: a fused multiply-add of Inf, 0 / 0, a division
// by Inf, an integer that overflows an f16, and the rounding of a conversion that is undone at once.
memref.global "private" @reals : memref<4xf32> = dense<[0.0, 0x7F800000, -3.0, 2049.0]>
memref.global "private" @integers : memref<2xi32> = dense<[-65520, 2049]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %reals = memref.get_global @reals : memref<4xf32>
  %integers = memref.get_global @integers : memref<2xi32>
  %out = memref.alloc() : memref<7xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %in = vector.load %reals[%c0] : memref<4xf32>, vector<4xf32>
    %zero, %infinity, %minus_three, %odd = vector.to_elements %in : vector<4xf32>
    %huge = memref.load %integers[%c0] : memref<2xi32>
    %whole = memref.load %integers[%c1] : memref<2xi32>

    %invalid = math.fma %zero, %infinity, %odd : f32
    %undefined = arith.divf %zero, %zero : f32
    %fused_is_nan = math.isnan %invalid : f32
    %quotient_is_nan = math.isnan %undefined : f32
    %r0 = arith.uitofp %fused_is_nan : i1 to f32
    %r1 = arith.uitofp %quotient_is_nan : i1 to f32
    %r2 = math.fma %minus_three, %infinity, %odd : f32
    %r3 = arith.divf %minus_three, %infinity : f32
    %overflowed = arith.sitofp %huge : i32 to f16
    %r4 = arith.extf %overflowed : f16 to f32
    %narrowed = arith.truncf %odd : f32 to f16
    %r5 = arith.extf %narrowed : f16 to f32
    %converted = arith.sitofp %whole : i32 to f16
    %r6 = arith.extf %converted : f16 to f32
    %results = vector.from_elements %r0, %r1, %r2, %r3, %r4, %r5, %r6 : vector<7xf32>
    vector.store %results, %out[%c0] : memref<7xf32>, vector<7xf32>
    gpu.terminator
  }
  // CHECK: ( 1, 1, -inf, -0, -inf, 2048, 2048 )
  %results = vector.load %out[%c0] : memref<7xf32>, vector<7xf32>
  vector.print %results : vector<7xf32>
  memref.dealloc %out : memref<7xf32>
  return
}
