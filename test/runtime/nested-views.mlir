// A small view at an odd place lies between a pool and a view that aliases the pool.
// RUN: vksmith run %s | FileCheck %s
// RUN: vksmith check %s | grep ': pass: '
// CHECK: {{^}}42
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c256 = arith.constant 256 : index
  %one = arith.constant 1 : i32
  %pool = memref.alloc() : memref<512xi8>
  %whole = memref.view %pool[%c0][] : memref<512xi8> to memref<128xi32>
  %between = memref.view %pool[%c4][] : memref<512xi8> to memref<1xi32>
  %alias = memref.view %pool[%c256][] : memref<512xi8> to memref<1xi32>
  %out = memref.alloc() : memref<1xi32>
  gpu.memset %whole, %one : memref<128xi32>, i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %c64 = arith.constant 64 : index
    %more = arith.constant 41 : i32
    %first = memref.load %between[%c0] : memref<1xi32>
    %sum = arith.addi %first, %more : i32
    memref.store %sum, %alias[%c0] : memref<1xi32>
    %seen = memref.load %whole[%c64] : memref<128xi32>
    memref.store %seen, %out[%c0] : memref<1xi32>
    gpu.terminator
  }
  %result = memref.load %out[%c0] : memref<1xi32>
  vector.print %result : i32
  return
}
