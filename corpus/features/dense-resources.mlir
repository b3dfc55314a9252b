// Weights as model importers write them, on the host and in a kernel.
memref.global "private" constant @weights : memref<4xf32> = dense_resource<weights>
memref.global "private" constant @keep : memref<4xi1> = dense_resource<keep>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %weights = memref.get_global @weights : memref<4xf32>
  %keep = memref.get_global @keep : memref<4xi1>
  %out = memref.alloc() : memref<4xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %biases = arith.constant dense_resource<weights> : vector<4xf32>
    %bias = vector.extract %biases[3] : f32 from vector<4xf32>
    %weight = memref.load %weights[%tx] : memref<4xf32>
    %isKept = memref.load %keep[%tx] : memref<4xi1>
    %sum = arith.addf %weight, %bias : f32
    %result = arith.select %isKept, %sum, %bias : f32
    memref.store %result, %out[%tx] : memref<4xf32>
    gpu.terminator
  }
  // CHECK: ( 5, 4, 7, 8 )
  %shown = vector.load %out[%c0] : memref<4xf32>, vector<4xf32>
  vector.print %shown : vector<4xf32>
  return
}

// Each starts with its alignment. The weights are 1, 2, 3 and 4.
{-#
  dialect_resources: {
    builtin: {
      weights: "0x040000000000803F000000400000404000008040",
      keep: "0x0100000001000101"
    }
  }
#-}
