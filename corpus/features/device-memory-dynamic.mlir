// gpu.alloc with sizes known only at run time, and an empty allocation.
func.func @outer_sum(%rows: index, %columns: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %device = gpu.alloc (%rows, %columns) : memref<?x?xi32>
  %empty = gpu.alloc (%c0) : memref<?xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %rows, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %columns, %sy = %c1, %sz = %c1) {
    %c10 = arith.constant 10 : index
    %none = memref.dim %empty, %c0 : memref<?xi32>
    %tens = arith.muli %bx, %c10 : index
    %sum = arith.addi %tens, %tx : index
    %same = arith.addi %sum, %none : index
    %value = arith.index_cast %same : index to i32
    memref.store %value, %device[%bx, %tx] : memref<?x?xi32>
    gpu.terminator
  }
  %host = memref.alloc(%rows, %columns) : memref<?x?xi32>
  gpu.memcpy %host, %device : memref<?x?xi32>, memref<?x?xi32>
  gpu.dealloc %device : memref<?x?xi32>
  gpu.dealloc %empty : memref<?xi32>
  %any = memref.cast %host : memref<?x?xi32> to memref<*xi32>
  call @printMemrefI32(%any) : (memref<*xi32>) -> ()
  memref.dealloc %host : memref<?x?xi32>
  return
}

func.func @main() {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  // CHECK: sizes = [2, 3]
  // CHECK-NEXT: [0, 1, 2]
  // CHECK-NEXT: [10, 11, 12]
  call @outer_sum(%c2, %c3) : (index, index) -> ()
  // CHECK: sizes = [3, 2]
  // CHECK-NEXT: [0, 1]
  // CHECK-NEXT: [10, 11]
  // CHECK-NEXT: [20, 21]
  call @outer_sum(%c3, %c2) : (index, index) -> ()
  return
}
func.func private @printMemrefI32(memref<*xi32>)
