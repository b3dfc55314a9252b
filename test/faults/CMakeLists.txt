add_library(vksmith_fault_layer MODULE FaultLayer.cpp)
target_link_libraries(vksmith_fault_layer PRIVATE Vulkan::Headers)
set_target_properties(vksmith_fault_layer PROPERTIES
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/layers)
configure_file(fault_layer.json ${PROJECT_BINARY_DIR}/test/layers/fault_layer.json COPYONLY)
