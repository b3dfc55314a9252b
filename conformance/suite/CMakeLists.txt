# The other folders of corpus/ hold programs that are meant to fail.
set(corpus ${PROJECT_SOURCE_DIR}/corpus)
file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${corpus}
     ${corpus}/features/*.mlir ${corpus}/stock-faults/*.mlir ${corpus}/workloads/*.mlir)
list(TRANSFORM programs PREPEND ${corpus}/ OUTPUT_VARIABLE program_paths)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/Corpus.inc)
add_custom_command(OUTPUT ${embedded} DEPENDS EmbedCorpus.cmake ${program_paths} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DCORPUS=${corpus} "-DPROGRAMS=${programs}" -DOUTPUT=${embedded}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/EmbedCorpus.cmake)

vksmith_library(vksmith_suite USES vksmith_forms SOURCES
  Numbers.cpp Scaffold.cpp Sketch.cpp Suite.cpp Text.cpp ${embedded}
  families/Atomics.cpp families/Barriers.cpp families/Collectives.cpp families/ControlFlow.cpp
  families/Corpus.cpp families/ElementwiseOps.cpp families/Launches.cpp families/Memory.cpp
  families/MachineLearning.cpp
  families/SpirvForms.cpp families/VectorOps.cpp)
target_include_directories(vksmith_suite PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

vksmith_test(suite_test HEADERS vksmith_mlir_headers SOURCES test/SuiteTest.cpp
  USES vksmith_suite vksmith_input)
vksmith_test(float_liberties_test HEADERS vksmith_mlir_headers SOURCES test/FloatLibertiesTest.cpp
  USES vksmith_suite vksmith_check)
vksmith_test(forms_test SOURCES test/FormsTest.cpp USES vksmith_suite vksmith_check)
