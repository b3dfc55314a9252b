<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite name="vksmith conform: stock on llvmpipe (LLVM 15.0.6, 256 bits), lavapipe Mesa 22.3.6 (LLVM 15.0.6)" tests="2" failures="1" errors="0" skipped="0" time="0.060">
<testcase classname="stock on llvmpipe (LLVM 15.0.6, 256 bits)" name="op.arith.addi.i32.scalar" time="0.038"/>
<testcase classname="stock on llvmpipe (LLVM 15.0.6, 256 bits)" name="memory.vector.store.index.v3" time="0.022"><failure message="Crash (compiler-crash): the compiler crashed: Segmentation fault, in convert-to-spirv, pattern (anonymous namespace)::VectorStoreOpConverter">Crash (compiler-crash): the compiler crashed: Segmentation fault, in convert-to-spirv, pattern (anonymous namespace)::VectorStoreOpConverter
finding compiler-crash-vector-store-95e684</failure></testcase>
</testsuite>
</testsuites>
