// A reduction of one NaN is a NaN, though not always the same one.
// CHECK: {{^-?}}nan{{$}}
memref.global "private" @value : memref<f32> = dense<0x7FC00000>
func.func @main() {
  %one = arith.constant 1 : index
  %value = memref.get_global @value : memref<f32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
             threads(%tx, %ty, %tz) in (%sx = %one, %sy = %one, %sz = %one) {
    %own = memref.load %value[] : memref<f32>
    %largest = gpu.subgroup_reduce maxnumf %own cluster(size = 1) : (f32) -> f32
    memref.store %largest, %value[] : memref<f32>
    gpu.terminator
  }
  %result = memref.load %value[] : memref<f32>
  vector.print %result : f32
  return
}
