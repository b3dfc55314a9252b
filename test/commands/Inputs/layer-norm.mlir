// Layer normalisation: each thread takes a row, and works out its mean and then its variance.
gpu.module @kernels {
  gpu.func @normalize(%in: memref<4x512xf32>, %gain: memref<512xf32>, %out: memref<4x512xf32>) kernel
      attributes {known_block_size = array<i32: 4, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c512 = arith.constant 512 : index
    %zero = arith.constant 0.0 : f32
    %count = arith.constant 512.0 : f32
    %epsilon = arith.constant 1.0e-5 : f32
    %row = gpu.thread_id x
    %sum = scf.for %j = %c0 to %c512 step %c1 iter_args(%s = %zero) -> f32 {
      %v = memref.load %in[%row, %j] : memref<4x512xf32>
      %next = arith.addf %s, %v : f32
      scf.yield %next : f32
    }
    %mean = arith.divf %sum, %count : f32
    %squares = scf.for %j = %c0 to %c512 step %c1 iter_args(%s = %zero) -> f32 {
      %v = memref.load %in[%row, %j] : memref<4x512xf32>
      %d = arith.subf %v, %mean : f32
      %square = arith.mulf %d, %d : f32
      %next = arith.addf %s, %square : f32
      scf.yield %next : f32
    }
    %variance = arith.divf %squares, %count : f32
    %padded = arith.addf %variance, %epsilon : f32
    %scale = math.rsqrt %padded : f32
    scf.for %j = %c0 to %c512 step %c1 {
      %v = memref.load %in[%row, %j] : memref<4x512xf32>
      %g = memref.load %gain[%j] : memref<512xf32>
      %d = arith.subf %v, %mean : f32
      %n = arith.mulf %d, %scale : f32
      %r = arith.mulf %n, %g : f32
      memref.store %r, %out[%row, %j] : memref<4x512xf32>
    }
    gpu.return
  }
}
