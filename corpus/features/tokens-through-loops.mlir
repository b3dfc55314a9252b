// Async tokens pass through a loop, a branch and a call.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @triple(%data: memref<2xi32>) kernel {
      %i = gpu.thread_id x
      %three = arith.constant 3 : i32
      %x = memref.load %data[%i] : memref<2xi32>
      %y = arith.muli %x, %three : i32
      memref.store %y, %data[%i] : memref<2xi32>
      gpu.return
    }
  }
  func.func @step(%after: !gpu.async.token, %data: memref<2xi32>) -> !gpu.async.token {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %done = gpu.launch_func async [%after] @kernels::@triple
        blocks in (%c1, %c1, %c1) threads in (%c2, %c1, %c1) args(%data : memref<2xi32>)
    return %done : !gpu.async.token
  }
  func.func @main() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c5 = arith.constant 5 : index
    %two = arith.constant 2 : i32
    %start = gpu.wait async
    %data, %allocated = gpu.alloc async [%start] () : memref<2xi32>
    %filled = gpu.memset async [%allocated] %data, %two : memref<2xi32>, i32
    %end = scf.for %i = %c0 to %c5 step %c1 iter_args(%token = %filled) -> !gpu.async.token {
      %skips = arith.cmpi eq, %i, %c2 : index
      %next = scf.if %skips -> !gpu.async.token {
        scf.yield %token : !gpu.async.token
      } else {
        %stepped = func.call @step(%token, %data)
            : (!gpu.async.token, memref<2xi32>) -> !gpu.async.token
        scf.yield %stepped : !gpu.async.token
      }
      scf.yield %next : !gpu.async.token
    }
    %host = memref.alloc() : memref<2xi32>
    %copied = gpu.memcpy async [%end] %host, %data : memref<2xi32>, memref<2xi32>
    gpu.wait [%copied]
    // CHECK: ( 162, 162 )
    %shown1 = vector.load %host[%c0] : memref<2xi32>, vector<2xi32>
    vector.print %shown1 : vector<2xi32>
    return
  }
}
