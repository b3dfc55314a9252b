// Affine loops, conditions and maps in a kernel, with negative operands to the divisions.
module attributes {gpu.container_module} {
  memref.global "private" constant @powers : memref<8xi32> = dense<[1, 2, 4, 8, 16, 32, 64, 128]>
  gpu.module @kernels {
    gpu.func @show(%powers: memref<8xi32>, %n: index) kernel {
      %zero = arith.constant 0 : i32
      %floor = affine.apply affine_map<()[n] -> (-n floordiv 4)>()[%n]
      %ceil = affine.apply affine_map<()[n] -> (-n ceildiv 4)>()[%n]
      %mod = affine.apply affine_map<()[n] -> (-n mod 4)>()[%n]
      %min = affine.min affine_map<()[n] -> (n, 3 - n, 0)>()[%n]
      %max = affine.max affine_map<()[n] -> (n, 3 - n, 0)>()[%n]
      // CHECK: -2 -1 1 -4 7
      gpu.printf "%d %d %d %d %d\n", %floor, %ceil, %mod, %min, %max
          : index, index, index, index, index

      %parts:2 = affine.delinearize_index %n into (4, 3) : index, index
      %swapped = affine.linearize_index [%parts#1, %parts#0] by (3, 4) : index
      // CHECK-NEXT: 2 1 6
      gpu.printf "%d %d %d\n", %parts#0, %parts#1, %swapped : index, index, index

      // i is 1, 3 and 5, and 3 is left out.
      %sum = affine.for %i = 1 to min affine_map<()[n] -> (n, 8)>()[%n] step 2
          iter_args(%total = %zero) -> i32 {
        %term = affine.if affine_set<(i) : (i - 3 == 0)>(%i) -> i32 {
          affine.yield %zero : i32
        } else {
          %power = affine.load %powers[7 - %i] : memref<8xi32>
          affine.yield %power : i32
        }
        %more = arith.addi %total, %term : i32
        affine.yield %more : i32
      }
      %all = affine.parallel (%i, %j) = (0, 0) to (2, 3) reduce ("addi") -> i32 {
        %power = affine.load %powers[%i * 4 + %j] : memref<8xi32>
        affine.yield %power : i32
      }
      %pair = affine.vector_load %powers[symbol(%n) - 1] : memref<8xi32>, vector<2xi32>
      %last = vector.extract %pair[1] : i32 from vector<2xi32>
      // CHECK-NEXT: 68 119 128
      gpu.printf "%d %d %d\n", %sum, %all, %last : i32, i32, i32
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c7 = arith.constant 7 : index
    %powers = memref.get_global @powers : memref<8xi32>
    gpu.launch_func @kernels::@show blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
        args(%powers : memref<8xi32>, %c7 : index)
    return
  }
}
