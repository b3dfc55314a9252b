<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite name="vksmith replay: stock on llvmpipe (LLVM 15.0.6, 256 bits), lavapipe Mesa 22.3.6 (LLVM 15.0.6)" tests="3" failures="2" errors="0" skipped="0" time="2.949">
<testcase classname="stock on llvmpipe (LLVM 15.0.6, 256 bits)" name="replay 1/1" time="2.949"><system-out>2 mismatch</system-out></testcase>
<testcase classname="stock on llvmpipe (LLVM 15.0.6, 256 bits)" name="mismatch-arith-index-cast-0a6965" time="0.000"><failure message="arith.index_cast i1: wrong result">arith.index_cast i1: wrong result
1 element(s) differ after launch 1, of @kernel
argument 0[0]: got 1 (0x1), permitted -1 (0xffffffff), from memref.store at reduced.mlir:10:7</failure></testcase>
<testcase classname="stock on llvmpipe (LLVM 15.0.6, 256 bits)" name="mismatch-math-powf-108295" time="0.000"><failure message="math.powf f32: wrong result">math.powf f32: wrong result
1 element(s) differ after launch 1, of @kernel
argument 1[0]: got 0 (0x00000000), permitted 1 (0x3f800000), from memref.store at reduced.mlir:8:7</failure></testcase>
</testsuite>
</testsuites>
