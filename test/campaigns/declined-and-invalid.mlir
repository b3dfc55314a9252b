// One kernel is refused, and the other comes out invalid. The verdict is about the second.
// RUN: exits 1 vksmith check %s --pipeline=stock --device=reference --without=int8,storage8 --block 1 \
// RUN:   | FileCheck %s
// CHECK: invalid-spirv: {{.*}}'spirv.GL.UMin' op operand

module attributes {gpu.container_module} {
  gpu.module @first {
    gpu.func @refused(%in: memref<1xi8>, %out: memref<1xi32>) kernel {
      %zero = arith.constant 0 : index
      %limit = arith.constant 7 : i8
      %byte = memref.load %in[%zero] : memref<1xi8>
      %is_small = arith.cmpi ult, %byte, %limit : i8
      %word = arith.extui %is_small : i1 to i32
      memref.store %word, %out[%zero] : memref<1xi32>
      gpu.return
    }
  }
  gpu.module @second {
    gpu.func @invalid(%left: memref<1xi1>, %right: memref<1xi1>) kernel {
      %zero = arith.constant 0 : index
      %a = memref.load %left[%zero] : memref<1xi1>
      %b = memref.load %right[%zero] : memref<1xi1>
      %least = arith.minui %a, %b : i1
      memref.store %least, %left[%zero] : memref<1xi1>
      gpu.return
    }
  }
}
