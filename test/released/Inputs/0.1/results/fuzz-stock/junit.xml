<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite name="vksmith fuzz: stock on llvmpipe (LLVM 15.0.6, 256 bits), lavapipe Mesa 22.3.6 (LLVM 15.0.6)" tests="6" failures="5" errors="0" skipped="0" time="8.185">
<testcase classname="stock on llvmpipe (LLVM 15.0.6, 256 bits)" name="fuzz 1/1" time="8.185"><system-out>51 pass, 2 mismatch, 5 invalid-spirv, 2 unsupported</system-out></testcase>
<testcase classname="stock on llvmpipe (LLVM 15.0.6, 256 bits)" name="mismatch-strided-arguments-e95145" time="0.000"><failure message="strided-arguments: wrong result">strided-arguments: wrong result
1 element(s) differ after launch 1, of @kernel
argument 1[0]: got 0 (0x0), permitted 1 (0x1), from memref.store at reduced.mlir:7:7</failure></testcase>
<testcase classname="stock on llvmpipe (LLVM 15.0.6, 256 bits)" name="mismatch-memref-store-353963" time="0.000"><failure message="memref.store f16 emulated: wrong result">memref.store f16 emulated: wrong result
1 element(s) differ after launch 1, of @kernel
argument 0[0]: got 0 (0x0000), permitted 4.25 (0x4440), from memref.store at reduced.mlir:6:7</failure></testcase>
<testcase classname="stock on llvmpipe (LLVM 15.0.6, 256 bits)" name="invalid-spirv-arith-mulsi-extended-983fec" time="0.000"><failure message="arith.mulsi_extended i1: &apos;spirv.SMulExtended&apos; op operand #0 must be 8/16/32/64-bit integer or fixed-length vector of 8/16/32/64-bit integer values of length 2/3/4/8/16, but got &apos;vector&lt;3xi1&gt;&apos;">arith.mulsi_extended i1: &apos;spirv.SMulExtended&apos; op operand #0 must be 8/16/32/64-bit integer or fixed-length vector of 8/16/32/64-bit integer values of length 2/3/4/8/16, but got &apos;vector&lt;3xi1&gt;&apos;
reduced.mlir:8:21: &apos;spirv.SMulExtended&apos; op operand #0 must be 8/16/32/64-bit integer or fixed-length vector of 8/16/32/64-bit integer values of length 2/3/4/8/16, but got &apos;vector&lt;3xi1&gt;&apos;</failure></testcase>
<testcase classname="stock on llvmpipe (LLVM 15.0.6, 256 bits)" name="invalid-spirv-spirv-1-4-c64c46" time="0.000"><failure message="spirv-1.4: OpEntryPoint interfaces must be OpVariables with Storage Class of Input(1) or Output(3). Found Storage Class 12 for Entry Point id 9.">spirv-1.4: OpEntryPoint interfaces must be OpVariables with Storage Class of Input(1) or Output(3). Found Storage Class 12 for Entry Point id 9.
OpEntryPoint interfaces must be OpVariables with Storage Class of Input(1) or Output(3). Found Storage Class 12 for Entry Point id 9.
  %kernel_arg_0 = OpVariable %_ptr_StorageBuffer__struct_2 StorageBuffer</failure></testcase>
<testcase classname="stock on llvmpipe (LLVM 15.0.6, 256 bits)" name="invalid-spirv-gpu-all-reduce-8aebbe" time="0.000"><failure message="gpu.all_reduce f64: [VUID-StandaloneSpirv-None-04642] GroupNonUniformFMax: in Vulkan environment Execution scope is limited to Subgroup">gpu.all_reduce f64: [VUID-StandaloneSpirv-None-04642] GroupNonUniformFMax: in Vulkan environment Execution scope is limited to Subgroup
[VUID-StandaloneSpirv-None-04642] GroupNonUniformFMax: in Vulkan environment Execution scope is limited to Subgroup
  %14 = OpGroupNonUniformFMax %double %uint_2 Reduce %double_0_25</failure></testcase>
</testsuite>
</testsuites>
