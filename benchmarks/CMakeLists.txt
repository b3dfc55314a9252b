add_subdirectory(speed)

# It calls libFuzzer as a library, which only clang brings.
if(NOT CMAKE_CXX_COMPILER_ID MATCHES Clang)
  return()
endif()
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-resource-dir OUTPUT_VARIABLE resources
                OUTPUT_STRIP_TRAILING_WHITESPACE)
file(GLOB libfuzzer ${resources}/lib/linux/libclang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR}.a
     ${resources}/lib/${CMAKE_SYSTEM_PROCESSOR}-*/libclang_rt.fuzzer_no_main.a)

if(NOT libfuzzer)
  return()
endif()

add_library(vksmith_benchmark OBJECT vksmith-benchmark.cpp PeepholeFaults.cpp PlantedFaults.cpp
            Race.cpp RuntimeFaults.cpp SpirvFaults.cpp Throughput.cpp Usage.cpp)
target_compile_definitions(vksmith_benchmark PRIVATE VKSMITH_LLVM_DIR="${LLVM_BINARY_DIR}")
target_link_libraries(vksmith_benchmark PUBLIC vksmith_engine CLI11::CLI11 ${libfuzzer})
vksmith_program(vksmith-benchmark vksmith_benchmark vksmith_engine)
