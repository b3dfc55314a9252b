// The least and greatest f64 of a cluster, where only the low words differ. It needs no int64.
// RUN: vksmith run %s --without=int64 | FileCheck %s
// RUN: vksmith check %s --without=int64,subgroup-clustered | grep ': pass: '

// Each row is one cluster. The third has a NaN whose high word is that of infinity.
memref.global @in : memref<4x4xf64> = dense<[
  [0x3FF0000000000001, 0x3FF0000080000000, 0x3FF0000000000002, 0x3FE00000FFFFFFFF],
  [0xBFF0000000000001, 0xBFF0000080000000, 0xBFF0000000000002, 0xBFF000007FFFFFFF],
  [0x7FF0000000000001, 0x4000000000000005, 0x4000000000000003, 0x4000000000000004],
  [0x8000000000000000, 0x0000000000000000, 0x8000000000000000, 0x0000000000000000]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %in = memref.get_global @in : memref<4x4xf64>
  %out = memref.alloc() : memref<4x4x2xf64>
  gpu.launch blocks(%row, %by, %bz) in (%gx = %c4, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %value = memref.load %in[%row, %x] : memref<4x4xf64>
    %least = gpu.subgroup_reduce minimumf %value cluster(size = 4) : (f64) -> f64
    %most = gpu.subgroup_reduce maximumf %value cluster(size = 4) : (f64) -> f64
    %number = gpu.subgroup_reduce maxnumf %value cluster(size = 4) : (f64) -> f64
    %isNan = math.isnan %most : f64
    %shown = arith.select %isNan, %number, %most : f64
    %minus = arith.constant -1.0 : f64
    %leastIsNan = math.isnan %least : f64
    %leastShown = arith.select %leastIsNan, %minus, %least : f64
    memref.store %leastShown, %out[%row, %x, %c0] : memref<4x4x2xf64>
    memref.store %shown, %out[%row, %x, %c1] : memref<4x4x2xf64>
    gpu.terminator
  }
  scf.for %row = %c0 to %c4 step %c1 {
    %pair = vector.load %out[%row, %c0, %c0] : memref<4x4x2xf64>, vector<2xf64>
    %words = vector.bitcast %pair : vector<2xf64> to vector<4xi32>
    vector.print %words : vector<4xi32>
  }
  return
}

// Low word and high word, of the least and then of the greatest. -1.0 stands for a NaN.
// CHECK: ( -1, 1071644672, -2147483648, 1072693248 )
// CHECK-NEXT: ( -2147483648, -1074790400, 1, -1074790400 )
// CHECK-NEXT: ( 0, -1074790400, 5, 1073741824 )
// CHECK-NEXT: ( 0, -2147483648, 0, 0 )
