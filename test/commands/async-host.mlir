// Host code in the async dialect runs, and is checked.
// RUN: vksmith run %s | FileCheck %s
// RUN: vksmith run %s --device=reference | FileCheck %s
// RUN: vksmith check %s | grep 'pass: elements compared'
// CHECK: 42
// CHECK-NEXT: 84

// RUN: sed 's/async.await_all %%group/%%unused = async.runtime.create : !async.token/' %s > %t.mlir
// RUN: exits 77 vksmith run %t.mlir | FileCheck %s --check-prefix OTHER
// OTHER: .mlir:{{[0-9]+}}:{{.*}} not async.runtime.create

func.func @twice(%ready: !async.token, %value: !async.value<memref<1xi32>>) -> !async.token {
  %done = async.execute [%ready] (%value as %buffer: !async.value<memref<1xi32>>) {
    %one = arith.constant 1 : index
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
               threads(%tx, %ty, %tz) in (%sx = %one, %sy = %one, %sz = %one) {
      %x = memref.load %buffer[%tx] : memref<1xi32>
      %y = arith.addi %x, %x : i32
      memref.store %y, %buffer[%tx] : memref<1xi32>
      gpu.terminator
    }
    async.yield
  }
  return %done : !async.token
}

func.func @main() {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %filled, %value = async.execute -> !async.value<memref<1xi32>> {
    %fresh = memref.alloc() : memref<1xi32>
    %x = arith.constant 21 : i32
    memref.store %x, %fresh[%zero] : memref<1xi32>
    async.yield %fresh : memref<1xi32>
  }
  %first = call @twice(%filled, %value) : (!async.token, !async.value<memref<1xi32>>) -> !async.token
  async.await %first : !async.token
  %buffer = async.await %value : !async.value<memref<1xi32>>
  %once = memref.load %buffer[%zero] : memref<1xi32>
  vector.print %once : i32

  %group = async.create_group %one : !async.group
  %second = call @twice(%first, %value) : (!async.token, !async.value<memref<1xi32>>) -> !async.token
  %rank = async.add_to_group %second, %group : !async.token
  async.await_all %group
  %again = memref.load %buffer[%zero] : memref<1xi32>
  vector.print %again : i32
  return
}
