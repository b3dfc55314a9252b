// c = a * b for the reference, one element a thread.
!matrix = memref<128x128xi32>
gpu.module @kernels {
  gpu.func @matmul(%a: !matrix, %b: !matrix, %c: !matrix) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c128 = arith.constant 128 : index
    %zero = arith.constant 0 : i32
    %column = gpu.global_id x
    %row = gpu.global_id y
    %total = scf.for %k = %c0 to %c128 step %c1 iter_args(%sum = %zero) -> i32 {
      %left = memref.load %a[%row, %k] : !matrix
      %right = memref.load %b[%k, %column] : !matrix
      %product = arith.muli %left, %right : i32
      %next = arith.addi %sum, %product : i32
      scf.yield %next : i32
    }
    memref.store %total, %c[%row, %column] : !matrix
    gpu.return
  }
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %c128 = arith.constant 128 : index
  %factor = arith.constant 40503 : i32
  %a = memref.alloc() : !matrix
  %b = memref.alloc() : !matrix
  %c = memref.alloc() : !matrix
  scf.for %row = %c0 to %c128 step %c1 {
    scf.for %column = %c0 to %c128 step %c1 {
      %i = arith.index_cast %row : index to i32
      %j = arith.index_cast %column : index to i32
      %spread = arith.muli %i, %factor : i32
      %forA = arith.xori %spread, %j : i32
      %forB = arith.subi %j, %spread : i32
      memref.store %forA, %a[%row, %column] : !matrix
      memref.store %forB, %b[%row, %column] : !matrix
    }
  }
  %blocks = arith.divui %c128, %c16 : index
  gpu.launch_func @kernels::@matmul blocks in (%blocks, %blocks, %c1) threads in (%c16, %c16, %c1)
      args(%a : !matrix, %b : !matrix, %c : !matrix)
  return
}
