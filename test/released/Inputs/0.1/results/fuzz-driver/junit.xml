<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite name="vksmith fuzz: vksmith on llvmpipe (LLVM 15.0.6, 256 bits), lavapipe Mesa 22.3.6 (LLVM 15.0.6)" tests="2" failures="1" errors="0" skipped="0" time="4.403">
<testcase classname="vksmith on llvmpipe (LLVM 15.0.6, 256 bits)" name="fuzz 1/1" time="4.403"><system-out>1 driver-crash</system-out></testcase>
<testcase classname="vksmith on llvmpipe (LLVM 15.0.6, 256 bits)" name="driver-crash-spirv-1-4-3fde4d" time="0.000"><failure message="spirv-1.4: the driver crashed: Segmentation fault">spirv-1.4: the driver crashed: Segmentation fault
the driver crashed: Segmentation fault</failure></testcase>
</testsuite>
</testsuites>
