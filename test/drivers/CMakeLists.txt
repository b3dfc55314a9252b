add_library(vksmith_driver_layer MODULE DriverLayer.cpp Packing.cpp Reports.cpp)
# Vulkan's structures are long, and zero is their default.
target_compile_options(vksmith_driver_layer PRIVATE -Wno-missing-field-initializers)
target_link_libraries(vksmith_driver_layer PRIVATE Vulkan::Headers)
set_target_properties(vksmith_driver_layer PROPERTIES
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/layers)
configure_file(driver_layer.json ${PROJECT_BINARY_DIR}/test/layers/driver_layer.json COPYONLY)
