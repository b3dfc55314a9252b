// The vector ops, on operands from memory so that nothing folds.
memref.global @grid : memref<3x4xi32> = dense<[[1, -2, 3, 4], [50, 6, -7, 8], [9, 10, 11, -120]]>
memref.global @row : memref<6xi32> = dense<[3, 1, 0, 2, -5, 6]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %pad = arith.constant -99 : i32
  %grid = memref.get_global @grid : memref<3x4xi32>
  %row = memref.get_global @row : memref<6xi32>
  %m = vector.transfer_read %grid[%c0, %c0], %pad : memref<3x4xi32>, vector<3x4xi32>
  vector.print %m : vector<3x4xi32>
  %v = vector.load %row[%c0] : memref<6xi32>, vector<4xi32>
  vector.print %v : vector<4xi32>
  %w = vector.extract %m[1] : vector<4xi32> from vector<3x4xi32>
  vector.print %w : vector<4xi32>
  %two = vector.extract %v[3] : i32 from vector<4xi32>
  %i = arith.index_cast %two : i32 to index
  %picked = vector.extract %m[1, %i] : i32 from vector<3x4xi32>
  vector.print %picked : i32
  %put = vector.insert %pad, %m[2, %i] : i32 into vector<3x4xi32>
  vector.print %put : vector<3x4xi32>
  %put_row = vector.insert %v, %m[1] : vector<4xi32> into vector<3x4xi32>
  vector.print %put_row : vector<3x4xi32>
  %cube = vector.shape_cast %m : vector<3x4xi32> to vector<3x2x2xi32>
  %turned = vector.transpose %cube, [1, 2, 0] : vector<3x2x2xi32> to vector<2x2x3xi32>
  vector.print %turned : vector<2x2x3xi32>
  %column = vector.shape_cast %v : vector<4xi32> to vector<4x1xi32>
  %spread = vector.broadcast %column : vector<4x1xi32> to vector<2x4x2xi32>
  vector.print %spread : vector<2x4x2xi32>
  %slice = vector.extract_strided_slice %m {offsets = [1, 1], sizes = [2, 2], strides = [1, 1]} : vector<3x4xi32> to vector<2x2xi32>
  vector.print %slice : vector<2x2xi32>
  %patched = vector.insert_strided_slice %slice, %turned {offsets = [1, 0, 1], strides = [1, 1]} : vector<2x2xi32> into vector<2x2x3xi32>
  vector.print %patched : vector<2x2x3xi32>
  %mixed = vector.shuffle %m, %put [4, 0, 5] : vector<3x4xi32>, vector<3x4xi32>
  vector.print %mixed : vector<3x4xi32>
  %zipped = vector.interleave %v, %w : vector<4xi32> -> vector<8xi32>
  vector.print %zipped : vector<8xi32>
  %odd:2 = vector.deinterleave %w : vector<4xi32> -> vector<2xi32>
  vector.print %odd#1 : vector<2xi32>
  %parts:2 = vector.to_elements %odd#0 : vector<2xi32>
  %joined = vector.from_elements %parts#1, %pad, %parts#0 : vector<3xi32>
  vector.print %joined : vector<3xi32>
  %narrow = vector.bitcast %w : vector<4xi32> to vector<8xi16>
  vector.print %narrow : vector<8xi16>
  %wide = vector.bitcast %w : vector<4xi32> to vector<2xi64>
  vector.print %wide : vector<2xi64>
  %steps = vector.step : vector<3xindex>
  vector.print %steps : vector<3xindex>
  %box = vector.create_mask %i, %c1 : vector<3x2xi1>
  vector.print %box : vector<3x2xi1>
  %fixed = vector.constant_mask [1, 2] : vector<2x3xi1>
  vector.print %fixed : vector<2x3xi1>
  %mask = arith.cmpi sgt, %w, %v : vector<4xi32>
  vector.print %mask : vector<4xi1>

  %sum = vector.reduction <add>, %w, %pad : vector<4xi32> into i32
  vector.print %sum : i32
  %largest = vector.reduction <maxui>, %w : vector<4xi32> into i32
  vector.print %largest : i32
  %least = vector.mask %mask { vector.reduction <minsi>, %w : vector<4xi32> into i32 } : vector<4xi1> -> i32
  vector.print %least : i32
  %rows = vector.multi_reduction <mul>, %m, %joined [1] : vector<3x4xi32> to vector<3xi32>
  vector.print %rows : vector<3xi32>
  %outer = vector.outerproduct %joined, %v, %m {kind = #vector.kind<xor>} : vector<3xi32>, vector<4xi32>
  vector.print %outer : vector<3x4xi32>
  %dot = vector.contract {indexing_maps = [affine_map<(i, k) -> (k, i)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} %m, %joined, %v : vector<3x4xi32>, vector<3xi32> into vector<4xi32>
  vector.print %dot : vector<4xi32>
  %real = arith.sitofp %w : vector<4xi32> to vector<4xf32>
  %fused = vector.fma %real, %real, %real : vector<4xf32>
  vector.print %fused : vector<4xf32>
  %top = vector.reduction <maximumf>, %real : vector<4xf32> into f32
  vector.print %top : f32

  %edge = vector.transfer_read %grid[%c2, %c2], %pad : memref<3x4xi32>, vector<2x3xi32>
  vector.print %edge : vector<2x3xi32>
  %across = vector.transfer_read %grid[%c0, %c1], %pad, %box {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<3x4xi32>, vector<2x3xi32>
  vector.print %across : vector<2x3xi32>
  %repeated = vector.transfer_read %grid[%c1, %c1], %pad {in_bounds = [false, true], permutation_map = affine_map<(i, j) -> (i, 0)>} : memref<3x4xi32>, vector<3x2xi32>
  vector.print %repeated : vector<3x2xi32>
  %some = vector.maskedload %row[%c2], %mask, %w : memref<6xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %some : vector<4xi32>
  %expanded = vector.expandload %row[%c3], %mask, %w : memref<6xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %expanded : vector<4xi32>
  %gathered = vector.gather %grid[%c2, %c0] [%v], %mask, %w : memref<3x4xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %gathered : vector<4xi32>
  vector.scatter %grid[%c0, %c0] [%v], %mask, %w : memref<3x4xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32>
  vector.compressstore %grid[%c1, %c1], %mask, %w : memref<3x4xi32>, vector<4xi1>, vector<4xi32>
  vector.maskedstore %grid[%c2, %c0], %mask, %v : memref<3x4xi32>, vector<4xi1>, vector<4xi32>
  %stored = vector.transfer_read %grid[%c0, %c0], %pad : memref<3x4xi32>, vector<3x4xi32>
  vector.print %stored : vector<3x4xi32>
  vector.transfer_write %edge, %grid[%c1, %c2] {permutation_map = affine_map<(i, j) -> (j, i)>} : vector<2x3xi32>, memref<3x4xi32>
  %written = vector.transfer_read %grid[%c0, %c0], %pad : memref<3x4xi32>, vector<3x4xi32>
  vector.print %written : vector<3x4xi32>
  return
}
