# A plugin with a copy of MLIR inside would not share its host's passes.
if(TARGET MLIR)
  add_library(vksmith_faulty_passes MODULE FaultyPasses.cpp)
  target_link_libraries(vksmith_faulty_passes PRIVATE vksmith_llvm)
  set_target_properties(vksmith_faulty_passes PROPERTIES
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test)
endif()
