// Ops that passes create from our dialects, on operands from memory so that nothing folds.
memref.global @grid : memref<3x4xi32> = dense<[[1, -2, 3, 4], [50, 6, -7, 8], [9, 10, 11, -120]]>
memref.global @reals : memref<2xf32> = dense<[-2.5, 3.0]>
func.func private @powf(f32, f32) -> f32
func.func private @fabsf(f32) -> f32
func.func private @floor(f64) -> f64

func.func @memrefs_of_vectors(%m: vector<3x4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %whole = memref.alloca() : memref<vector<3x4xi32>>
  memref.store %m, %whole[] : memref<vector<3x4xi32>>
  %rows = vector.type_cast %whole : memref<vector<3x4xi32>> to memref<3xvector<4xi32>>
  %last = memref.load %rows[%c2] : memref<3xvector<4xi32>>
  affine.store %last, %rows[0] : memref<3xvector<4xi32>>
  %changed = memref.load %whole[] : memref<vector<3x4xi32>>
  vector.print %changed : vector<3x4xi32>
  %tail = memref.subview %rows[1] [2] [1] : memref<3xvector<4xi32>> to memref<2xvector<4xi32>, strided<[1], offset: 1>>
  %middle = memref.load %tail[%c0] : memref<2xvector<4xi32>, strided<[1], offset: 1>>
  vector.print %middle : vector<4xi32>
  %heap = memref.alloc(%c2) : memref<?xvector<4xi32>>
  %sized = memref.cast %heap : memref<?xvector<4xi32>> to memref<2xvector<4xi32>>
  memref.copy %tail, %sized : memref<2xvector<4xi32>, strided<[1], offset: 1>> to memref<2xvector<4xi32>>
  %copied = vector.load %heap[%c1] : memref<?xvector<4xi32>>, vector<4xi32>
  vector.print %copied : vector<4xi32>
  memref.dealloc %heap : memref<?xvector<4xi32>>
  return
}

func.func @scans(%m: vector<3x4xi32>) {
  %row = vector.extract %m[1] : vector<4xi32> from vector<3x4xi32>
  %column = vector.extract_strided_slice %row {offsets = [0], sizes = [3], strides = [1]} : vector<4xi32> to vector<3xi32>
  %down:2 = vector.scan <add>, %m, %row {inclusive = true, reduction_dim = 0} : vector<3x4xi32>, vector<4xi32>
  vector.print %down#0 : vector<3x4xi32>
  vector.print %down#1 : vector<4xi32>
  %across:2 = vector.scan <mul>, %m, %column {inclusive = false, reduction_dim = 1} : vector<3x4xi32>, vector<3xi32>
  vector.print %across#0 : vector<3x4xi32>
  vector.print %across#1 : vector<3xi32>
  %mask = vector.constant_mask [2, 3] : vector<3x4xi1>
  %masked = vector.mask %mask { vector.outerproduct %column, %row, %m : vector<3xi32>, vector<4xi32> } : vector<3x4xi1> -> vector<3x4xi32>
  vector.print %masked : vector<3x4xi32>
  return
}

func.func @casts(%m: vector<3x4xi32>) {
  %row = vector.extract %m[0] : vector<4xi32> from vector<3x4xi32>
  %pair = vector.shuffle %row, %row [1, 2] : vector<4xi32>, vector<4xi32>
  %wide = llvm.bitcast %pair : vector<2xi32> to i64
  vector.print %wide : i64
  %quarters = llvm.bitcast %wide : i64 to vector<4xi16>
  vector.print %quarters : vector<4xi16>
  %away = builtin.unrealized_conversion_cast %wide : i64 to f32
  %back = builtin.unrealized_conversion_cast %away : f32 to i64
  vector.print %back : i64
  return
}

func.func @ownership(%grid: memref<3x4xi32>) {
  %c1 = arith.constant 1 : index
  %yes = arith.constant true
  %no = arith.constant false
  %a = bufferization.clone %grid : memref<3x4xi32> to memref<3x4xi32>
  %b = memref.alloc() : memref<2xi32>
  %owned:2 = bufferization.dealloc (%a, %b, %b : memref<3x4xi32>, memref<2xi32>, memref<2xi32>)
      if (%yes, %yes, %yes) retain (%grid, %a : memref<3x4xi32>, memref<3x4xi32>)
  vector.print %owned#0 : i1
  vector.print %owned#1 : i1
  bufferization.dealloc (%a : memref<3x4xi32>) if (%no)
  %kept = memref.load %a[%c1, %c1] : memref<3x4xi32>
  vector.print %kept : i32
  bufferization.dealloc (%a : memref<3x4xi32>) if (%owned#1)
  return
}

func.func @library() {
  %reals = memref.get_global @reals : memref<2xf32>
  %x = affine.load %reals[0] : memref<2xf32>
  %y = affine.load %reals[1] : memref<2xf32>
  %power = func.call @powf(%x, %y) : (f32, f32) -> f32
  vector.print %power : f32
  %size = func.call @fabsf(%x) : (f32) -> f32
  vector.print %size : f32
  %wide = arith.extf %x : f32 to f64
  %floor = func.call @floor(%wide) : (f64) -> f64
  vector.print %floor : f64
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0 : i32
  %grid = memref.get_global @grid : memref<3x4xi32>
  %m = vector.transfer_read %grid[%c0, %c0], %pad : memref<3x4xi32>, vector<3x4xi32>
  func.call @memrefs_of_vectors(%m) : (vector<3x4xi32>) -> ()
  func.call @scans(%m) : (vector<3x4xi32>) -> ()
  func.call @casts(%m) : (vector<3x4xi32>) -> ()
  func.call @ownership(%grid) : (memref<3x4xi32>) -> ()
  func.call @library() : () -> ()
  return
}
