<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite name="vksmith conform: vksmith on llvmpipe (LLVM 15.0.6, 256 bits), lavapipe Mesa 22.3.6 (LLVM 15.0.6)" tests="7" failures="3" errors="0" skipped="2" time="0.135">
<testcase classname="vksmith on llvmpipe (LLVM 15.0.6, 256 bits)" name="corpus.workloads.branch-gcd" time="0.016"><skipped message="ExpectedFail (mismatch): 20 element(s) differ after launch 1, of @gcd">ExpectedFail (mismatch): 20 element(s) differ after launch 1, of @gcd
argument 2[0]: got -1515870811 (0xa5a5a5a5), permitted 6 (0x6), from memref.store at case.mlir:23:7
argument 2[1]: got -1515870811 (0xa5a5a5a5), permitted 2 (0x2), from memref.store at case.mlir:23:7
argument 2[2]: got -1515870811 (0xa5a5a5a5), permitted 2 (0x2), from memref.store at case.mlir:23:7
argument 2[3]: got -1515870811 (0xa5a5a5a5), permitted 6 (0x6), from memref.store at case.mlir:23:7
argument 2[4]: got -1515870811 (0xa5a5a5a5), permitted 2 (0x2), from memref.store at case.mlir:23:7
argument 2[5]: got -1515870811 (0xa5a5a5a5), permitted 2 (0x2), from memref.store at case.mlir:23:7
argument 2[6]: got -1515870811 (0xa5a5a5a5), permitted 6 (0x6), from memref.store at case.mlir:23:7
argument 2[7]: got -1515870811 (0xa5a5a5a5), permitted 2 (0x2), from memref.store at case.mlir:23:7
argument 2[8]: got -1515870811 (0xa5a5a5a5), permitted 2 (0x2), from memref.store at case.mlir:23:7
argument 2[9]: got -1515870811 (0xa5a5a5a5), permitted 12 (0xc), from memref.store at case.mlir:23:7
argument 2[10]: got -1515870811 (0xa5a5a5a5), permitted 2 (0x2), from memref.store at case.mlir:23:7
argument 2[11]: got -1515870811 (0xa5a5a5a5), permitted 16 (0x10), from memref.store at case.mlir:23:7
argument 2[12]: got -1515870811 (0xa5a5a5a5), permitted 6 (0x6), from memref.store at case.mlir:23:7
argument 2[13]: got -1515870811 (0xa5a5a5a5), permitted 4 (0x4), from memref.store at case.mlir:23:7
argument 2[14]: got -1515870811 (0xa5a5a5a5), permitted 2 (0x2), from memref.store at case.mlir:23:7
argument 2[15]: got -1515870811 (0xa5a5a5a5), permitted 12 (0xc), from memref.store at case.mlir:23:7</skipped></testcase>
<testcase classname="vksmith on llvmpipe (LLVM 15.0.6, 256 bits)" name="corpus.workloads.histogram" time="0.007"><failure message="Fail (mismatch): 26 element(s) differ after launch 1, of @histogram">Fail (mismatch): 26 element(s) differ after launch 1, of @histogram
argument 1[0]: got 0 (0x0), permitted 21 (0x15), from memref.atomic_rmw at case.mlir:15:20
argument 1[1]: got 0 (0x0), permitted 20 (0x14), from memref.atomic_rmw at case.mlir:15:20
argument 1[2]: got 0 (0x0), permitted 21 (0x15), from memref.atomic_rmw at case.mlir:15:20
argument 1[3]: got 0 (0x0), permitted 20 (0x14), from memref.atomic_rmw at case.mlir:15:20
argument 1[4]: got 0 (0x0), permitted 19 (0x13), from memref.atomic_rmw at case.mlir:15:20
argument 1[5]: got 0 (0x0), permitted 21 (0x15), from memref.atomic_rmw at case.mlir:15:20
argument 1[6]: got 0 (0x0), permitted 21 (0x15), from memref.atomic_rmw at case.mlir:15:20
argument 1[7]: got 0 (0x0), permitted 20 (0x14), from memref.atomic_rmw at case.mlir:15:20
argument 1[8]: got 0 (0x0), permitted 21 (0x15), from memref.atomic_rmw at case.mlir:15:20
argument 1[9]: got 0 (0x0), permitted 19 (0x13), from memref.atomic_rmw at case.mlir:15:20
argument 1[10]: got 0 (0x0), permitted 21 (0x15), from memref.atomic_rmw at case.mlir:15:20
argument 1[11]: got 0 (0x0), permitted 20 (0x14), from memref.atomic_rmw at case.mlir:15:20
argument 1[12]: got 0 (0x0), permitted 12 (0xc), from memref.atomic_rmw at case.mlir:15:20
argument 2[0]: got 0 (0x0), permitted 7 (0x7), from memref.atomic_rmw at case.mlir:16:18
argument 2[1]: got 0 (0x0), permitted 15 (0xf), from memref.atomic_rmw at case.mlir:16:18
argument 2[2]: got 0 (0x0), permitted 23 (0x17), from memref.atomic_rmw at case.mlir:16:18</failure></testcase>
<testcase classname="vksmith on llvmpipe (LLVM 15.0.6, 256 bits)" name="corpus.workloads.jacobi" time="0.000"><skipped message="Skip (unsupported): the skip list has ^corpus\.\w+\.(jacobi|none-such)$">Skip (unsupported): the skip list has ^corpus\.\w+\.(jacobi|none-such)$</skipped></testcase>
<testcase classname="vksmith on llvmpipe (LLVM 15.0.6, 256 bits)" name="corpus.workloads.printf" time="0.023"><failure message="Crash (driver-crash): the driver crashed: Segmentation fault">Crash (driver-crash): the driver crashed: Segmentation fault</failure></testcase>
<testcase classname="vksmith on llvmpipe (LLVM 15.0.6, 256 bits)" name="corpus.workloads.saxpy" time="0.062"><failure message="UnexpectedPass (pass): the baseline expects it to fail">UnexpectedPass (pass): the baseline expects it to fail</failure></testcase>
<testcase classname="vksmith on llvmpipe (LLVM 15.0.6, 256 bits)" name="corpus.workloads.softmax" time="0.017"><system-out>Flake (mismatch): 32 element(s) differ after launch 1, of @softmax
argument 1[0]: got -2.87351825e-16 (0xa5a5a5a5), permitted [0.000311240001, 0.000311241456], from memref.store at case.mlir:27:9
argument 1[1]: got -2.87351825e-16 (0xa5a5a5a5), permitted [0.046192158, 0.0461922809], from memref.store at case.mlir:27:9
argument 1[2]: got -2.87351825e-16 (0xa5a5a5a5), permitted [0.000114498711, 0.000114499424], from memref.store at case.mlir:27:9
argument 1[3]: got -2.87351825e-16 (0xa5a5a5a5), permitted [0.0169931352, 0.0169931985], from memref.store at case.mlir:27:9
argument 1[4]: got -2.87351825e-16 (0xa5a5a5a5), permitted [4.21217446e-05, 4.21219593e-05], from memref.store at case.mlir:27:9
argument 1[5]: got -2.87351825e-16 (0xa5a5a5a5), permitted [0.00625142781, 0.0062514469], from memref.store at case.mlir:27:9
argument 1[6]: got -2.87351825e-16 (0xa5a5a5a5), permitted [0.927794635, 0.927796364], from memref.store at case.mlir:27:9
argument 1[7]: got -2.87351825e-16 (0xa5a5a5a5), permitted [0.00229977025, 0.00229978003], from memref.store at case.mlir:27:9
argument 1[8]: got -2.87351825e-16 (0xa5a5a5a5), permitted [0.642321408, 0.642322838], from memref.store at case.mlir:27:9
argument 1[9]: got -2.87351825e-16 (0xa5a5a5a5), permitted [0.00159215392, 0.00159216078], from memref.store at case.mlir:27:9
argument 1[10]: got -2.87351825e-16 (0xa5a5a5a5), permitted [0.236296833, 0.236297354], from memref.store at case.mlir:27:9
argument 1[11]: got -2.87351825e-16 (0xa5a5a5a5), permitted [0.000585720816, 0.000585723028], from memref.store at case.mlir:27:9
argument 1[12]: got -2.87351825e-16 (0xa5a5a5a5), permitted [0.0869287178, 0.086928986], from memref.store at case.mlir:27:9
argument 1[13]: got -2.87351825e-16 (0xa5a5a5a5), permitted [0.00021547456, 0.000215475578], from memref.store at case.mlir:27:9
argument 1[14]: got -2.87351825e-16 (0xa5a5a5a5), permitted [0.0319792852, 0.0319793858], from memref.store at case.mlir:27:9
argument 1[15]: got -2.87351825e-16 (0xa5a5a5a5), permi</system-out></testcase>
<testcase classname="vksmith on llvmpipe (LLVM 15.0.6, 256 bits)" name="corpus.workloads.tree-reduction" time="0.010"><system-out>KnownFlake (mismatch): 4 element(s) differ after launch 1, of @reduce
argument 1[0]: got -1515870811 (0xa5a5a5a5), permitted 1262 (0x4ee), from memref.store at case.mlir:33:9
argument 1[1]: got -1515870811 (0xa5a5a5a5), permitted 1314 (0x522), from memref.store at case.mlir:33:9
argument 1[2]: got -1515870811 (0xa5a5a5a5), permitted 1265 (0x4f1), from memref.store at case.mlir:33:9
argument 1[3]: got -1515870811 (0xa5a5a5a5), permitted 1216 (0x4c0), from memref.store at case.mlir:33:9</system-out></testcase>
</testsuite>
</testsuites>
