// Strided copies into, within and out of device memory, and a view of it as a kernel's argument.
!column = memref<3xi32, strided<[4], offset: 1>>
!last = memref<3xi32, strided<[4], offset: 3>>
!row = memref<4xi32, strided<[1], offset: ?>>
!odd = memref<3xi32, strided<[2], offset: 1>>
memref.global "private" constant @numbers : memref<6xi32> = dense<[1, 2, 3, 4, 5, 6]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0 : i32
  %seven = arith.constant 7 : i32
  %numbers = memref.get_global @numbers : memref<6xi32>
  %odd = memref.subview %numbers[1] [3] [2] : memref<6xi32> to !odd
  %device = gpu.alloc () : memref<3x4xi32>
  gpu.memset %device, %zero : memref<3x4xi32>, i32
  %column = memref.subview %device[0, 1] [3, 1] [1, 1] : memref<3x4xi32> to !column
  %last = memref.subview %device[0, 3] [3, 1] [1, 1] : memref<3x4xi32> to !last
  gpu.memcpy %column, %odd : !column, !odd
  gpu.memcpy %last, %column : !last, !column
  gpu.memset %column, %seven : !column, i32
  %row = memref.subview %device[%c2, 0] [1, 4] [1, 1] : memref<3x4xi32> to !row
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %hundred = arith.constant 100 : i32
    %x = memref.load %row[%tx] : !row
    %sum = arith.addi %x, %hundred : i32
    memref.store %sum, %row[%tx] : !row
    gpu.terminator
  }
  %host = memref.alloc() : memref<3x4xi32>
  gpu.memcpy %host, %device : memref<3x4xi32>, memref<3x4xi32>
  // CHECK: [0, 7, 0, 2]
  // CHECK-NEXT: [0, 7, 0, 4]
  // CHECK-NEXT: [100, 107, 100, 106]
  %any = memref.cast %host : memref<3x4xi32> to memref<*xi32>
  call @printMemrefI32(%any) : (memref<*xi32>) -> ()
  %packed = memref.alloc() : memref<3xi32>
  gpu.memcpy %packed, %last : memref<3xi32>, !last
  // CHECK-NEXT: ( 2, 4, 106 )
  %shown1 = vector.load %packed[%c0] : memref<3xi32>, vector<3xi32>
  vector.print %shown1 : vector<3xi32>
  return
}
func.func private @printMemrefI32(memref<*xi32>)
