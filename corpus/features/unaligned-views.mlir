// Views that start at any byte of a pool are arguments, in host memory and in device memory.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c12 = arith.constant 12 : index
  %fill = arith.constant 1 : i8
  %host = memref.alloc() : memref<20xi8>
  %device = gpu.alloc () : memref<20xi8>
  gpu.memset %device, %fill : memref<20xi8>, i8
  gpu.memcpy %host, %device : memref<20xi8>, memref<20xi8>
  %a = memref.view %device[%c4][] : memref<20xi8> to memref<2xi32>
  %b = memref.view %device[%c12][] : memref<20xi8> to memref<2xi32>
  %c = memref.view %host[%c4][] : memref<20xi8> to memref<2xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    %x = memref.load %a[%tx] : memref<2xi32>
    %y = memref.load %c[%tx] : memref<2xi32>
    %sum = arith.addi %x, %y : i32
    %more = arith.addi %sum, %y : i32
    memref.store %sum, %b[%tx] : memref<2xi32>
    memref.store %more, %c[%tx] : memref<2xi32>
    gpu.terminator
  }
  // CHECK: ( 1, 1, 1, 1, 3, 3, 3, 3, 3, 3, 3, 3, 1, 1, 1, 1, 1, 1, 1, 1 )
  %shown1 = vector.load %host[%c0] : memref<20xi8>, vector<20xi8>
  vector.print %shown1 : vector<20xi8>
  gpu.memcpy %host, %device : memref<20xi8>, memref<20xi8>
  // CHECK-NEXT: ( 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2 )
  %shown2 = vector.load %host[%c0] : memref<20xi8>, vector<20xi8>
  vector.print %shown2 : vector<20xi8>
  return
}
