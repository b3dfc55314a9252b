// DEFINE: %{spirv} = vksmith compile %s --device=reference -o -

// With the mode, drivers get floats to move.
// RUN: %{spirv} | spirv-dis | FileCheck %s --check-prefix=FLOATS
// FLOATS: OpLoad %float
// FLOATS: OpSelect %float

// RUN: %{spirv} --without=specials32 | spirv-dis > %t
// RUN: not grep -E 'Op(Load|Select|Phi) %%float|OpTypePointer .* %%float' %t
// RUN: FileCheck %s < %t

// Arithmetic stays as it was, and no conversion reads another's result.
// CHECK: %[[SQUARE:[0-9]+]] = OpFMul %float
// CHECK: %[[HALF:[0-9]+]] = OpFConvert %half %[[SQUARE]]
// CHECK: OpBitcast %ushort %[[HALF]]
// CHECK: OpBitwiseOr
// CHECK: %[[SIGNED:[0-9]+]] = OpBitcast %half
// CHECK: OpFConvert %float %[[SIGNED]]
gpu.module @kernels {
  gpu.func @k(%data: memref<f32>, %first: i1, %second: i1) kernel {
    %x = memref.load %data[] : memref<f32>
    %chosen = scf.if %first -> f32 {
      %square = arith.mulf %x, %x : f32
      %narrow = arith.truncf %square : f32 to f16
      %wide = arith.extf %narrow : f16 to f32
      scf.yield %wide : f32
    } else {
      %infinity = arith.constant 0x7F800000 : f32
      %either = arith.select %second, %x, %infinity : f32
      scf.yield %either : f32
    }
    memref.store %chosen, %data[] : memref<f32>
    gpu.return
  }
}
