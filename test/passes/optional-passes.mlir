// Each optional pass changes the SPIR-V as it should, and the result not at all.
// DEFINE: %{spirv} = vksmith compile %s --device=reference -o -
// RUN: %{spirv} | spirv-dis | FileCheck %s --check-prefix PLAIN
// PLAIN-DAG: OpCompositeInsert
// PLAIN-DAG: OpUMulExtended
// PLAIN-DAG: OpBitwiseXor
// PLAIN-DAG: OpVariable %_ptr_Function

// RUN: %{spirv} --passes=spirv-rewrite-inserts | spirv-dis \
// RUN:   | FileCheck %s --check-prefix INSERTS --implicit-check-not=OpCompositeInsert
// INSERTS: OpCompositeConstruct %v2uint
// RUN: %{spirv} --passes=spirv-webgpu-prepare | spirv-dis | not grep OpUMulExtended
// RUN: %{spirv} --passes=canonicalize | spirv-dis | not grep OpBitwiseXor
// RUN: %{spirv} --passes=spirv-opt | spirv-dis | not grep 'OpVariable %%_ptr_Function'

// A program can ask for them itself.
// RUN: sed 's/^module/& attributes {vksmith.passes = ["spirv-webgpu-prepare"]}/' %s \
// RUN:   | vksmith compile - -o - | spirv-dis | not grep OpUMulExtended

// RUN: for passes in canonicalize spirv-rewrite-inserts spirv-webgpu-prepare spirv-opt \
// RUN:     canonicalize,spirv-rewrite-inserts,spirv-webgpu-prepare,spirv-opt; do \
// RUN:   vksmith run %s --passes=$passes | FileCheck %s || exit 1; \
// RUN: done

// 100000 squared is 2 * 2^32 + 1410065408. Those words double to 4 and 2820130816.
// CHECK: ( -1474836480, 4 )
module {
  memref.global "private" @data : memref<2xi32> = dense<[100000, 1]>
  func.func @main() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %data = memref.get_global @data : memref<2xi32>
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      %zero = arith.constant 0 : i32
      %x = memref.load %data[%c0] : memref<2xi32>
      %rounds = memref.load %data[%c1] : memref<2xi32>
      %same = arith.xori %x, %zero : i32
      %low, %high = arith.mului_extended %same, %x : i32
      %none = ub.poison : vector<2xi32>
      %half = vector.insert %low, %none[0] : i32 into vector<2xi32>
      %pair = vector.insert %high, %half[1] : i32 into vector<2xi32>
      %last = scf.for %i = %zero to %rounds step %rounds iter_args(%now = %pair)
          -> vector<2xi32> : i32 {
        %doubled = arith.addi %now, %now : vector<2xi32>
        scf.yield %doubled : vector<2xi32>
      }
      vector.store %last, %data[%c0] : memref<2xi32>, vector<2xi32>
      gpu.terminator
    }
    %shown1 = vector.load %data[%c0] : memref<2xi32>, vector<2xi32>
    vector.print %shown1 : vector<2xi32>
    return
  }
}
