// Buffers of index and of i1 keep the host's layout.
memref.global "private" @positions : memref<5xindex> = dense<[-3, 0, 7, -100000, 2000000000]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %positions = memref.get_global @positions : memref<5xindex>
  %flags = memref.alloc() : memref<5xi1>
  scf.for %i = %c0 to %c5 step %c1 {
    %is_odd = arith.index_cast %i : index to i1
    memref.store %is_odd, %flags[%i] : memref<5xi1>
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c5, %sy = %c1, %sz = %c1) {
    %x = memref.load %positions[%tx] : memref<5xindex>
    %negated = arith.subi %c0, %x : index
    memref.store %negated, %positions[%tx] : memref<5xindex>
    %is_odd = memref.load %flags[%tx] : memref<5xi1>
    %is_negative = arith.cmpi slt, %x, %c0 : index
    %one_of = arith.xori %is_odd, %is_negative : i1
    memref.store %one_of, %flags[%tx] : memref<5xi1>
    gpu.terminator
  }
  // CHECK: ( 3, 1 )
  // CHECK-NEXT: ( 0, 1 )
  // CHECK-NEXT: ( -7, 0 )
  // CHECK-NEXT: ( 100000, 0 )
  // CHECK-NEXT: ( -2000000000, 0 )
  scf.for %i = %c0 to %c5 step %c1 {
    %x = memref.load %positions[%i] : memref<5xindex>
    %flag = memref.load %flags[%i] : memref<5xi1>
    %wide = arith.index_cast %x : index to i64
    %bit = arith.extui %flag : i1 to i64
    %pair = vector.from_elements %wide, %bit : vector<2xi64>
    vector.print %pair : vector<2xi64>
  }
  return
}
