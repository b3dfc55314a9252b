<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite name="vksmith conform: stock on llvmpipe (LLVM 15.0.6, 256 bits), lavapipe Mesa 22.3.6 (LLVM 15.0.6)" tests="2" failures="2" errors="0" skipped="0" time="0.041">
<testcase classname="stock on llvmpipe (LLVM 15.0.6, 256 bits)" name="op.arith.index_cast.i1.to-index.scalar" time="0.033"><failure message="Fail (mismatch): 10 element(s) differ after launch 1, of @test">Fail (mismatch): 10 element(s) differ after launch 1, of @test
argument 1[1]: got 1 (0x1), permitted -1 (0xffffffff), from memref.store at case.mlir:14:7
argument 1[2]: got 1 (0x1), permitted -1 (0xffffffff), from memref.store at case.mlir:14:7
argument 1[4]: got 1 (0x1), permitted -1 (0xffffffff), from memref.store at case.mlir:14:7
argument 1[5]: got 1 (0x1), permitted -1 (0xffffffff), from memref.store at case.mlir:14:7
argument 1[7]: got 1 (0x1), permitted -1 (0xffffffff), from memref.store at case.mlir:14:7
argument 1[8]: got 1 (0x1), permitted -1 (0xffffffff), from memref.store at case.mlir:14:7
argument 1[10]: got 1 (0x1), permitted -1 (0xffffffff), from memref.store at case.mlir:14:7
argument 1[11]: got 1 (0x1), permitted -1 (0xffffffff), from memref.store at case.mlir:14:7
argument 1[13]: got 1 (0x1), permitted -1 (0xffffffff), from memref.store at case.mlir:14:7
argument 1[14]: got 1 (0x1), permitted -1 (0xffffffff), from memref.store at case.mlir:14:7
finding mismatch-arith-index-cast-0a6965</failure></testcase>
<testcase classname="stock on llvmpipe (LLVM 15.0.6, 256 bits)" name="collective.gpu.all_reduce.i32.add" time="0.008"><failure message="Fail (invalid-spirv): [VUID-StandaloneSpirv-None-04642] GroupNonUniformIAdd: in Vulkan environment Execution scope is limited to Subgroup">Fail (invalid-spirv): [VUID-StandaloneSpirv-None-04642] GroupNonUniformIAdd: in Vulkan environment Execution scope is limited to Subgroup
  %22 = OpGroupNonUniformIAdd %uint %uint_2 Reduce %21
finding invalid-spirv-gpu-all-reduce-8aebbe</failure></testcase>
</testsuite>
</testsuites>
