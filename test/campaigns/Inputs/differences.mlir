// Right on every driver. With a zero for the difference, lavapipe 22 gets the product wrong.
memref.global "private" @data : memref<2xf32> = dense<[-1.5, 2.0]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %data = memref.get_global @data : memref<2xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %a = memref.load %data[%c0] : memref<2xf32>
    %b = memref.load %data[%c1] : memref<2xf32>
    %difference = arith.subf %a, %b : f32
    %product = arith.mulf %a, %difference : f32
    memref.store %product, %data[%c0] : memref<2xf32>
    gpu.terminator
  }
  return
}
