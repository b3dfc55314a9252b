add_subdirectory(speed)

# It calls libFuzzer as a library, which only clang brings.
if(NOT CMAKE_CXX_COMPILER_ID MATCHES Clang)
  return()
endif()
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-resource-dir OUTPUT_VARIABLE resources
                OUTPUT_STRIP_TRAILING_WHITESPACE)
file(GLOB libfuzzer ${resources}/lib/linux/libclang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR}.a
     ${resources}/lib/${CMAKE_SYSTEM_PROCESSOR}-*/libclang_rt.fuzzer_no_main.a)

if(libfuzzer)
  add_executable(vksmith-benchmark vksmith-benchmark.cpp Race.cpp RuntimeFaults.cpp SpirvFaults.cpp
                 Throughput.cpp Usage.cpp)
  target_compile_definitions(vksmith-benchmark PRIVATE VKSMITH_LLVM_DIR="${LLVM_BINARY_DIR}")
  target_link_libraries(vksmith-benchmark PRIVATE vksmith_engine CLI11::CLI11 ${libfuzzer})
endif()
