// A loop with two exits and a `continue`, an early return, a switch whose cases share a block,
// and a cycle with two entries.
module attributes {gpu.container_module} {
  memref.global "private" @data : memref<6xi32> = dense<[0, 1, 6, 7, 27, 16]>
  gpu.module @kernels {
    // The Collatz steps from n to 1, or -1 if a value passes 100.
    func.func @collatz(%start: i32) -> i32 {
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      %three = arith.constant 3 : i32
      %limit = arith.constant 100 : i32
      cf.br ^head(%start, %zero : i32, i32)
    ^head(%n: i32, %steps: i32):
      %is_done = arith.cmpi eq, %n, %one : i32
      cf.cond_br %is_done, ^done, ^step
    ^step:
      %more = arith.addi %steps, %one : i32
      %half = arith.shrui %n, %one : i32
      %is_odd = arith.trunci %n : i32 to i1
      cf.cond_br %is_odd, ^odd, ^head(%half, %more : i32, i32)
    ^odd:
      %tripled = arith.muli %n, %three : i32
      %next = arith.addi %tripled, %one : i32
      %escapes = arith.cmpi ugt, %next, %limit : i32
      cf.cond_br %escapes, ^escaped, ^head(%next, %more : i32, i32)
    ^escaped:
      %none = arith.constant -1 : i32
      return %none : i32
    ^done:
      return %steps : i32
    }
    gpu.func @steps(%data: memref<6xi32>) kernel {
      %i = gpu.thread_id x
      %n = memref.load %data[%i] : memref<6xi32>
      cf.switch %n : i32, [default: ^count, 0: ^leave, 1: ^store(%n : i32), 16: ^store(%n : i32)]
    ^leave:
      gpu.return
    ^count:
      %steps = func.call @collatz(%n) : (i32) -> i32
      cf.br ^store(%steps : i32)
    ^store(%result: i32):
      memref.store %result, %data[%i] : memref<6xi32>
      gpu.return
    }
    // Doubles and adds 3 by turns, until a doubling passes 20. An odd thread adds first.
    gpu.func @two_entries(%data: memref<6xi32>) kernel {
      %i = gpu.thread_id x
      %n = arith.index_cast %i : index to i32
      %three = arith.constant 3 : i32
      %limit = arith.constant 20 : i32
      %is_odd = arith.trunci %n : i32 to i1
      cf.cond_br %is_odd, ^add(%n : i32), ^double(%n : i32)
    ^add(%a: i32):
      %sum = arith.addi %a, %three : i32
      cf.br ^double(%sum : i32)
    ^double(%b: i32):
      %twice = arith.addi %b, %b : i32
      %is_done = arith.cmpi sgt, %twice, %limit : i32
      cf.cond_br %is_done, ^done, ^add(%twice : i32)
    ^done:
      memref.store %twice, %data[%i] : memref<6xi32>
      gpu.return
    }
  }
  func.func @main() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c6 = arith.constant 6 : index
    %data = memref.get_global @data : memref<6xi32>
    gpu.launch_func @kernels::@steps blocks in (%c1, %c1, %c1) threads in (%c6, %c1, %c1)
        args(%data : memref<6xi32>)
    // CHECK: ( 0, 1, 8, 16, -1, 16 )
    %shown1 = vector.load %data[%c0] : memref<6xi32>, vector<6xi32>
    vector.print %shown1 : vector<6xi32>
    gpu.launch_func @kernels::@two_entries blocks in (%c1, %c1, %c1) threads in (%c6, %c1, %c1)
        args(%data : memref<6xi32>)
    // CHECK-NEXT: ( 42, 22, 34, 30, 22, 38 )
    %shown2 = vector.load %data[%c0] : memref<6xi32>, vector<6xi32>
    vector.print %shown2 : vector<6xi32>
    return
  }
}
