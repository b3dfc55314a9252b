// The kernel stores past its view, whose origin a call, a loop or a memref.view hides.
func.func @storePast(%view: memref<2xi32, strided<[1]>>, %value: i32) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %c7 = arith.constant 7 : index
    %whole = memref.reinterpret_cast %view to offset: [0], sizes: [8], strides: [1]
        : memref<2xi32, strided<[1]>> to memref<8xi32>
    memref.store %value, %whole[%c7] : memref<8xi32>
    gpu.terminator
  }
  return
}

func.func @storeAndPrint(%buffer: memref<8xi32>, %value: i32) {
  %c7 = arith.constant 7 : index
  %view = memref.subview %buffer[0] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1]>>
  func.call @storePast(%view, %value) : (memref<2xi32, strided<[1]>>, i32) -> ()
  %stored = memref.load %buffer[%c7] : memref<8xi32>
  vector.print %stored : i32
  return
}

memref.global "private" @global : memref<8xi32> = dense<0>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %c32 = arith.constant 32 : index
  %k11 = arith.constant 11 : i32
  %k22 = arith.constant 22 : i32
  %k33 = arith.constant 33 : i32

  // CHECK: {{^}}11{{$}}
  %global = memref.get_global @global : memref<8xi32>
  func.call @storeAndPrint(%global, %k11) : (memref<8xi32>, i32) -> ()
  // CHECK-NEXT: {{^}}22{{$}}
  %stack = memref.alloca() : memref<8xi32>
  func.call @storeAndPrint(%stack, %k22) : (memref<8xi32>, i32) -> ()
  // CHECK-NEXT: {{^}}0{{$}}
  // CHECK-NEXT: {{^}}1{{$}}
  scf.for %i = %c0 to %c2 step %c1 {
    %heap = memref.alloc() : memref<8xi32>
    %number = arith.index_cast %i : index to i32
    func.call @storeAndPrint(%heap, %number) : (memref<8xi32>, i32) -> ()
    memref.dealloc %heap : memref<8xi32>
  }

  // CHECK-NEXT: {{^}}33{{$}}
  %arena = memref.alloc() : memref<64xi8>
  %short = memref.view %arena[%c32][] : memref<64xi8> to memref<2xi32>
  %strided = memref.cast %short : memref<2xi32> to memref<2xi32, strided<[1]>>
  func.call @storePast(%strided, %k33) : (memref<2xi32, strided<[1]>>, i32) -> ()
  %long = memref.view %arena[%c32][] : memref<64xi8> to memref<8xi32>
  %stored = memref.load %long[%c7] : memref<8xi32>
  vector.print %stored : i32
  return
}
