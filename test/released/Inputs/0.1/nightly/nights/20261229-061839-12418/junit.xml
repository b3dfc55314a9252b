<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite name="vksmith conform: vksmith on llvmpipe (LLVM 15.0.6, 256 bits), lavapipe Mesa 22.3.6 (LLVM 15.0.6)" tests="1" failures="1" errors="0" skipped="0" time="0.009">
<testcase classname="vksmith on llvmpipe (LLVM 15.0.6, 256 bits)" name="op.arith.addi.i32.scalar" time="0.009"><failure message="Fail (mismatch): 296 element(s) differ after launch 1, of @test">Fail (mismatch): 296 element(s) differ after launch 1, of @test
argument 1[0]: got 12345 (0x3039), permitted 0 (0x0), from memref.store at case.mlir:14:7
argument 1[1]: got 12345 (0x3039), permitted 1 (0x1), from memref.store at case.mlir:14:7
argument 1[2]: got 12345 (0x3039), permitted 2 (0x2), from memref.store at case.mlir:14:7
argument 1[3]: got 12345 (0x3039), permitted 3 (0x3), from memref.store at case.mlir:14:7
argument 1[4]: got 12345 (0x3039), permitted 6 (0x6), from memref.store at case.mlir:14:7
argument 1[5]: got 12345 (0x3039), permitted -1 (0xffffffff), from memref.store at case.mlir:14:7
argument 1[6]: got 12345 (0x3039), permitted -2 (0xfffffffe), from memref.store at case.mlir:14:7
argument 1[7]: got 12345 (0x3039), permitted -7 (0xfffffff9), from memref.store at case.mlir:14:7
argument 1[8]: got 12345 (0x3039), permitted 31 (0x1f), from memref.store at case.mlir:14:7
argument 1[9]: got 12345 (0x3039), permitted 65535 (0xffff), from memref.store at case.mlir:14:7
argument 1[10]: got 12345 (0x3039), permitted 65536 (0x10000), from memref.store at case.mlir:14:7
argument 1[11]: got 12345 (0x3039), permitted 2147483646 (0x7ffffffe), from memref.store at case.mlir:14:7
argument 1[12]: got 12345 (0x3039), permitted 2147483647 (0x7fffffff), from memref.store at case.mlir:14:7
argument 1[13]: got 12345 (0x3039), permitted -2147483648 (0x80000000), from memref.store at case.mlir:14:7
argument 1[14]: got 12345 (0x3039), permitted -2147483647 (0x80000001), from memref.store at case.mlir:14:7
argument 1[15]: got 12345 (0x3039), permitted 1431655765 (0x55555555), from memref.store at case.mlir:14:7
finding mismatch-spirv-1-4-2c3d71</failure></testcase>
</testsuite>
<testsuite name="vksmith fuzz: vksmith on llvmpipe (LLVM 15.0.6, 256 bits), lavapipe Mesa 22.3.6 (LLVM 15.0.6)" tests="1" failures="0" errors="0" skipped="0" time="3.304">
<testcase classname="vksmith on llvmpipe (LLVM 15.0.6, 256 bits)" name="fuzz 1/1" time="3.304"><system-out>8 pass</system-out></testcase>
</testsuite>
</testsuites>
