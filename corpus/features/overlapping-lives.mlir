// Each way in which an older allocation of one op is still in use when the op runs again. A new
// allocation is cleared before the older ones are read, so that sharing their memory shows.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    func.func @sum(%a: memref<i32>, %b: memref<i32>) -> memref<i32> {
      %zero = arith.constant 0 : i32
      %new = memref.alloc() : memref<i32>
      memref.store %zero, %new[] : memref<i32>
      %x = memref.load %a[] : memref<i32>
      %y = memref.load %b[] : memref<i32>
      %sum = arith.addi %x, %y : i32
      memref.store %sum, %new[] : memref<i32>
      return %new : memref<i32>
    }
    func.func @show(%value: memref<i32>, %out: memref<5x4xi32>, %row: index) {
      %t = gpu.thread_id x
      %x = memref.load %value[] : memref<i32>
      memref.store %x, %out[%row, %t] : memref<5x4xi32>
      return
    }
    gpu.func @private(%out: memref<5x4xi32>) kernel {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %c4 = arith.constant 4 : index
      %t = gpu.thread_id x
      %trips = arith.addi %t, %c4 : index
      %k1 = arith.constant 1 : i32
      %one = memref.alloca() : memref<i32>
      memref.store %k1, %one[] : memref<i32>

      // Three lives at once, from a function: Fibonacci numbers.
      %fib:2 = scf.for %i = %c0 to %trips step %c1 iter_args(%a = %one, %b = %one)
          -> (memref<i32>, memref<i32>) {
        %next = func.call @sum(%a, %b) : (memref<i32>, memref<i32>) -> memref<i32>
        scf.yield %b, %next : memref<i32>, memref<i32>
      }
      func.call @show(%fib#1, %out, %c0) : (memref<i32>, memref<5x4xi32>, index) -> ()

      // An inner loop counts up from the outer one's allocation, which is then read again.
      %nested = scf.for %i = %c0 to %c2 step %c1 iter_args(%outer = %one) -> memref<i32> {
        %inner = scf.for %j = %c0 to %trips step %c1 iter_args(%last = %one) -> memref<i32> {
          %next = func.call @sum(%last, %outer) : (memref<i32>, memref<i32>) -> memref<i32>
          scf.yield %next : memref<i32>
        }
        scf.yield %inner : memref<i32>
      }
      func.call @show(%nested, %out, %c1) : (memref<i32>, memref<5x4xi32>, index) -> ()
      cf.br ^loop(%c0, %one, %one : index, memref<i32>, memref<i32>)

    // A select keeps the allocation of trip t, while later trips go on doubling.
    ^loop(%n: index, %old: memref<i32>, %kept: memref<i32>):
      %doubled = func.call @sum(%old, %old) : (memref<i32>, memref<i32>) -> memref<i32>
      %keeps = arith.cmpi eq, %n, %t : index
      %chosen = arith.select %keeps, %doubled, %kept : memref<i32>
      %n1 = arith.addi %n, %c1 : index
      %more = arith.cmpi ult, %n1, %trips : index
      cf.cond_br %more, ^loop(%n1, %doubled, %chosen : index, memref<i32>, memref<i32>), ^end
    ^end:
      func.call @show(%chosen, %out, %c2) : (memref<i32>, memref<5x4xi32>, index) -> ()
      gpu.return
    }

    gpu.func @shared(%out: memref<5x4xi32>) kernel {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c3 = arith.constant 3 : index
      %c4 = arith.constant 4 : index
      %zero = arith.constant 0 : i32
      %t = gpu.thread_id x
      %t1 = arith.addi %t, %c1 : index
      %right = arith.remui %t1, %c4 : index
      %id = arith.index_cast %t : index to i32
      %first = memref.alloc() : memref<4xi32, 3>
      memref.store %id, %first[%t] : memref<4xi32, 3>
      gpu.barrier

      // Each trip adds the right neighbour's element of the older allocation.
      %last = scf.for %i = %c0 to %c3 step %c1 iter_args(%old = %first) -> memref<4xi32, 3> {
        %new = memref.alloc() : memref<4xi32, 3>
        memref.store %zero, %new[%t] : memref<4xi32, 3>
        %x = memref.load %old[%t] : memref<4xi32, 3>
        %y = memref.load %old[%right] : memref<4xi32, 3>
        %sum = arith.addi %x, %y : i32
        memref.store %sum, %new[%t] : memref<4xi32, 3>
        gpu.barrier
        memref.dealloc %old : memref<4xi32, 3>
        scf.yield %new : memref<4xi32, 3>
      }
      %summed = memref.load %last[%t] : memref<4xi32, 3>
      memref.store %summed, %out[%c3, %t] : memref<5x4xi32>

      // No barrier parts one trip's loads from the next one's stores, which go to new memory.
      %rotated = scf.for %i = %c0 to %c3 step %c1 iter_args(%x = %id) -> i32 {
        %new = memref.alloc() : memref<4xi32, 3>
        memref.store %x, %new[%t] : memref<4xi32, 3>
        gpu.barrier
        %y = memref.load %new[%right] : memref<4xi32, 3>
        scf.yield %y : i32
      }
      memref.store %rotated, %out[%c4, %t] : memref<5x4xi32>
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %out = memref.alloc() : memref<5x4xi32>
    gpu.launch_func @kernels::@private blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1)
        args(%out : memref<5x4xi32>)
    gpu.launch_func @kernels::@shared blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1)
        args(%out : memref<5x4xi32>)
    %shown = memref.cast %out : memref<5x4xi32> to memref<*xi32>
    call @printMemrefI32(%shown) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}
// CHECK: [8, 13, 21, 34]
// CHECK-NEXT: [21, 31, 43, 57]
// CHECK-NEXT: [2, 4, 8, 16]
// CHECK-NEXT: [12, 16, 12, 8]
// CHECK-NEXT: [3, 0, 1, 2]
