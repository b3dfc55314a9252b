// Host ops that upstream lowers wrongly or not at all.
// RUN: vksmith run %s | FileCheck %s
// RUN: vksmith run %s --device=reference | FileCheck %s

// Upstream alone would read three bits of one byte, leave math.isinf, and fail on the scope.
// RUN: mlir-opt %s --convert-vector-to-llvm | grep 'llvm.load .* -> vector<3xi1>'
// RUN: mlir-opt %s --convert-math-to-llvm | grep math.isinf
// RUN: not mlir-opt %s --convert-scf-to-cf 2>&1 | grep 'to have 0 or 1 blocks'

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %false = arith.constant false
  %flags = memref.alloc() : memref<2x3xi1>
  %numbers = memref.alloc() : memref<2x3xi32>
  %pattern = arith.constant dense<[[true, false, true], [false, true, true]]> : vector<2x3xi1>
  %start = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  vector.transfer_write %pattern, %flags[%c0, %c0] : vector<2x3xi1>, memref<2x3xi1>
  vector.store %start, %numbers[%c0, %c0] : memref<2x3xi32>, vector<2x3xi32>
  // Clears the last flag.
  %last = arith.constant dense<[false, false, true]> : vector<3xi1>
  %none = arith.constant dense<false> : vector<3xi1>
  vector.maskedstore %flags[%c1, %c0], %last, %none : memref<2x3xi1>, vector<3xi1>, vector<3xi1>

  // Negates each flagged number, and flips each flag.
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c3, %sy = %c2, %sz = %c1) {
    %zero = arith.constant 0 : i32
    %true = arith.constant true
    %flag = memref.load %flags[%y, %x] : memref<2x3xi1>
    %number = memref.load %numbers[%y, %x] : memref<2x3xi32>
    %negated = arith.subi %zero, %number : i32
    %chosen = arith.select %flag, %negated, %number : i32
    %flipped = arith.xori %flag, %true : i1
    memref.store %chosen, %numbers[%y, %x] : memref<2x3xi32>
    memref.store %flipped, %flags[%y, %x] : memref<2x3xi1>
    gpu.terminator
  }

  // CHECK: ( ( -1, 2, -3 ), ( 4, -5, 6 ) )
  %all = vector.load %numbers[%c0, %c0] : memref<2x3xi32>, vector<2x3xi32>
  vector.print %all : vector<2x3xi32>
  // CHECK-NEXT: ( 0, 1, 0 )
  %row = vector.load %flags[%c0, %c0] : memref<2x3xi1>, vector<3xi1>
  vector.print %row : vector<3xi1>
  // CHECK-NEXT: ( 0, 1, 0, 0 )
  %tail = vector.transfer_read %flags[%c1, %c1], %false : memref<2x3xi1>, vector<4xi1>
  vector.print %tail : vector<4xi1>
  // CHECK-NEXT: ( 0, 0, 1 )
  %packed = vector.expandload %flags[%c1, %c0], %last, %none
      : memref<2x3xi1>, vector<3xi1>, vector<3xi1> into vector<3xi1>
  vector.print %packed : vector<3xi1>

  // CHECK-NEXT: ( 0, 1, 0, 0 )
  // CHECK-NEXT: ( 1, 0, 0, 0 )
  %floats = arith.constant dense<[1.5, 0xFF800000, 0x7FC00000, 1.0e-40]> : vector<4xf32>
  %infinite = math.isinf %floats : vector<4xf32>
  %normal = math.isnormal %floats : vector<4xf32>
  vector.print %infinite : vector<4xi1>
  vector.print %normal : vector<4xi1>

  // The poison reaches a kernel that never uses it.
  // CHECK-NEXT: {{^}}7
  %poison = ub.poison : index
  %seven = memref.alloca_scope -> index {
    %cell = memref.alloca() : memref<index>
    scf.for %i = %c0 to %c2 step %c1 iter_args(%carried = %poison) -> index {
      gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                 threads(%x, %y, %z) in (%sx = %c1, %sy = %c1, %sz = %c1) {
        %c7 = arith.constant 7 : index
        %never = arith.cmpi ugt, %x, %c7 : index
        %chosen = arith.select %never, %carried, %c7 : index
        memref.store %chosen, %cell[] : memref<index>
        gpu.terminator
      }
      scf.yield %i : index
    }
    %stored = memref.load %cell[] : memref<index>
    memref.alloca_scope.return %stored : index
  }
  vector.print %seven : index
  return
}
