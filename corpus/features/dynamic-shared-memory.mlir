// Dynamic shared memory, carved into arrays of two types.
!pool = memref<?xi8, #gpu.address_space<workgroup>>
!floats = memref<4xf32, #gpu.address_space<workgroup>>
!shorts = memref<?xi16, #gpu.address_space<workgroup>>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  %bytes = arith.constant 24 : i32
  %out = memref.alloc() : memref<4xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1)
             dynamic_shared_memory_size %bytes {
    %pool = gpu.dynamic_shared_memory : !pool
    %floats = memref.view %pool[%c0][] : !pool to !floats
    %shorts = memref.view %pool[%c16][%sx] : !pool to !shorts
    %short = arith.index_cast %tx : index to i16
    %float = arith.sitofp %short : i16 to f32
    %square = arith.mulf %float, %float : f32
    memref.store %square, %floats[%tx] : !floats
    memref.store %short, %shorts[%tx] : !shorts
    gpu.barrier
    %mirror = affine.apply affine_map<(i) -> (3 - i)>(%tx)
    %x = memref.load %floats[%mirror] : !floats
    %n = memref.load %shorts[%mirror] : !shorts
    %y = arith.sitofp %n : i16 to f32
    %sum = arith.addf %x, %y : f32
    memref.store %sum, %out[%tx] : memref<4xf32>
    gpu.terminator
  }
  // CHECK: ( 12, 6, 2, 0 )
  %shown1 = vector.load %out[%c0] : memref<4xf32>, vector<4xf32>
  vector.print %shown1 : vector<4xf32>
  return
}
