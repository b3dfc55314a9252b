// What upstream's vectorizer and outliner make of a tile that overhangs its data: masked reductions,
// poison padding as a kernel argument, and gather offsets that run over whole rows.
module attributes {gpu.container_module} {
  memref.global "private" @data : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>

  gpu.module @kernels {
    gpu.func @tile(%data: memref<2x3xi32>, %out: memref<4x2xi32>, %columns: index, %padding: i32) kernel {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %c3 = arith.constant 3 : index
      %start = arith.constant dense<[100, 200]> : vector<2xi32>
      %mask = vector.create_mask %c2, %columns : vector<2x4xi1>
      %tile = vector.mask %mask {
        vector.transfer_read %data[%c0, %c0], %padding {in_bounds = [true, true]}
            : memref<2x3xi32>, vector<2x4xi32>
      } : vector<2x4xi1> -> vector<2x4xi32>

      %sums = vector.mask %mask {
        vector.multi_reduction <add>, %tile, %start [1] : vector<2x4xi32> to vector<2xi32>
      } : vector<2x4xi1> -> vector<2xi32>
      vector.store %sums, %out[%c0, %c0] : memref<4x2xi32>, vector<2xi32>

      %weights = arith.constant dense<[1, 10, 100, 1000]> : vector<4xi32>
      %products = vector.mask %mask {
        vector.contract {
          indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
          iterator_types = ["parallel", "reduction"]
        } %tile, %weights, %start : vector<2x4xi32>, vector<4xi32> into vector<2xi32>
      } : vector<2x4xi1> -> vector<2xi32>
      vector.store %products, %out[%c1, %c0] : memref<4x2xi32>, vector<2xi32>

      // The second row is masked off, and keeps its accumulator.
      %corner = vector.create_mask %c1, %c2 : vector<2x4xi1>
      %least = vector.mask %corner {
        vector.multi_reduction <minsi>, %tile, %start [1] : vector<2x4xi32> to vector<2xi32>
      } : vector<2x4xi1> -> vector<2xi32>
      vector.store %least, %out[%c2, %c0] : memref<4x2xi32>, vector<2xi32>

      %offsets = arith.constant dense<[5, 3]> : vector<2xindex>
      %both = arith.constant dense<true> : vector<2xi1>
      %picked = vector.gather %data[%c0, %c0] [%offsets], %both, %start
          : memref<2x3xi32>, vector<2xindex>, vector<2xi1>, vector<2xi32> into vector<2xi32>
      vector.store %picked, %out[%c3, %c0] : memref<4x2xi32>, vector<2xi32>
      gpu.return
    }
  }

  func.func @main() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %padding = ub.poison : i32
    %data = memref.get_global @data : memref<2x3xi32>
    %out = memref.alloc() : memref<4x2xi32>
    gpu.launch_func @kernels::@tile blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
        args(%data : memref<2x3xi32>, %out : memref<4x2xi32>, %c3 : index, %padding : i32)
    // CHECK: ( ( 106, 215 ), ( 421, 854 ), ( 1, 200 ), ( 6, 4 ) )
    %shown = vector.load %out[%c0, %c0] : memref<4x2xi32>, vector<4x2xi32>
    vector.print %shown : vector<4x2xi32>
    return
  }
}
