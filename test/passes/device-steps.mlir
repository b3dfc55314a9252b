// Each device pass alone, through text, on the output of the one before.

// RUN: vksmith-opt %s --vksmith-sink-constants -o %t.0
// RUN: FileCheck %s --check-prefix SINK < %t.0
// SINK: gpu.launch
// SINK: arith.constant 3 : i8

// RUN: vksmith-opt %t.0 --gpu-kernel-outlining -o %t.1 \
// RUN:   --vksmith-isolate-kernels='device=reference without=int8,storage8'
// RUN: FileCheck %s --check-prefix ISOLATE < %t.1
// ISOLATE: gpu.module @main_kernel_spirv
// ISOLATE-SAME: vksmith.source = @main_kernel::@main_kernel
// ISOLATE-SAME: vksmith.workgroup_size = array<i32: 4, 1, 1>

// DEFINE: %{shows} = sed -n '/gpu.module @main_kernel_spirv/,$p' | FileCheck %s --check-prefix

// RUN: vksmith-opt %t.1 --vksmith-structure-control-flow | tee %t.2 \
// RUN:   | %{shows} STRUCTURE --implicit-check-not=affine.
// STRUCTURE: scf.while

// RUN: vksmith-opt %t.2 --vksmith-bind-arguments | tee %t.3 | %{shows} BIND
// BIND: memref.global {{.*}}vksmith.resource = array<i32: 0, 0>
// BIND: gpu.func @main_kernel() kernel

// RUN: vksmith-opt %t.3 --vksmith-split-vectors | tee %t.4 \
// RUN:   | %{shows} SPLIT --implicit-check-not='vector<5x'
// SPLIT-COUNT-5: memref.load

// RUN: vksmith-opt %t.4 --vksmith-lower-printing | tee %t.5 \
// RUN:   | %{shows} PRINT --implicit-check-not=gpu.printf
// PRINT: vksmith.strings = ["vksmith.print-binding:1", "vksmith.print:i32,:%d\0A"]
// PRINT: memref.atomic_rmw addi

// RUN: vksmith-opt %t.5 --vksmith-lower-collectives | tee %t.6 \
// RUN:   | %{shows} COLLECTIVES --implicit-check-not='gpu.{{all_reduce|thread_id}}'
// COLLECTIVES: built_in("LocalInvocationId")
// COLLECTIVES: gpu.barrier

// RUN: vksmith-opt %t.6 --vksmith-lower-memory | tee %t.7 \
// RUN:   | %{shows} MEMORY --implicit-check-not=memref
// MEMORY: spirv.GlobalVariable {{.*}} bind(0, 0) {{.*}}StorageBuffer
// MEMORY: spirv.AccessChain

// RUN: vksmith-opt %t.7 --vksmith-expand-arithmetic | tee %t.8 \
// RUN:   | %{shows} EXPAND --implicit-check-not=arith.remsi
// EXPAND: arith.remui

// RUN: vksmith-opt %t.8 --vksmith-emulate-types | tee %t.9 \
// RUN:   | %{shows} EMULATE --implicit-check-not='{{: (i8|index)}}'
// EMULATE: arith.constant 255 : i32

// RUN: vksmith-opt %t.9 --vksmith-convert-to-spirv | tee %t.10 \
// RUN:   | %{shows} CONVERT --implicit-check-not='{{arith|scf}}.'
// CONVERT: spirv.module Logical GLSL450
// CONVERT: spirv.mlir.loop
// CONVERT: spirv.EntryPoint "GLCompute" @main_kernel

// RUN: vksmith-opt %t.10 -o %t.11 --pass-pipeline='builtin.module( \
// RUN:   gpu.module(spirv.module(spirv-update-vce)),vksmith-serialize)'
// RUN: FileCheck %s --check-prefix SERIALIZE --implicit-check-not=gpu.module < %t.11
// SERIALIZE: gpu.binary

// The bytes sum to 260, which wraps to 4. Four threads each add 4 % 3 twice.
// RUN: vksmith run %s | FileCheck %s
// CHECK-COUNT-4: {{^}}8

memref.global "private" constant @bytes : memref<5xi8> = dense<[100, 100, 50, 7, 3]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %three = arith.constant 3 : i8
  %bytes = memref.get_global @bytes : memref<5xi8>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %zero = arith.constant 0 : i32
    %all = vector.load %bytes[%c0] : memref<5xi8>, vector<5xi8>
    %sum = vector.reduction <add>, %all : vector<5xi8> into i8
    %rest = arith.remsi %sum, %three : i8
    %word = arith.extsi %rest : i8 to i32
    %twice = affine.for %i = 0 to 2 iter_args(%total = %zero) -> i32 {
      %more = arith.addi %total, %word : i32
      affine.yield %more : i32
    }
    %block = gpu.all_reduce add %twice uniform {} : (i32) -> i32
    gpu.printf "%d\n", %block : i32
    gpu.terminator
  }
  return
}
