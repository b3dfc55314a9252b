<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite name="vksmith" tests="1" failures="0" errors="1" skipped="0" time="0.000">
<testcase classname="vksmith" name="problem 1" time="0.000"><error message="conform with vksmith on llvmpipe (LLVM 15.0.6, 256 bits), lavapipe Mesa 22.3.6 (LLVM 15.0.6) has not finished: it has 2 cases">conform with vksmith on llvmpipe (LLVM 15.0.6, 256 bits), lavapipe Mesa 22.3.6 (LLVM 15.0.6) has not finished: it has 2 cases</error></testcase>
</testsuite>
<testsuite name="vksmith conform: vksmith on llvmpipe (LLVM 15.0.6, 256 bits), lavapipe Mesa 22.3.6 (LLVM 15.0.6)" tests="2" failures="0" errors="0" skipped="0" time="0.170">
<testcase classname="vksmith on llvmpipe (LLVM 15.0.6, 256 bits)" name="corpus.workloads.branch-gcd" time="0.103"/>
<testcase classname="vksmith on llvmpipe (LLVM 15.0.6, 256 bits)" name="corpus.workloads.histogram" time="0.067"/>
</testsuite>
</testsuites>
