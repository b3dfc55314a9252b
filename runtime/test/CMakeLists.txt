vksmith_test(runtime_test SOURCES DeviceTest.cpp HostSideTest.cpp Shaders.cpp
                          USES vksmith_runtime_static SPIRV-Tools-static)

find_program(SPIRV_AS spirv-as REQUIRED)
add_custom_command(OUTPUT saxpy.spv DEPENDS saxpy.spvasm VERBATIM
  COMMAND ${SPIRV_AS} --target-env vulkan1.1 ${CMAKE_CURRENT_SOURCE_DIR}/saxpy.spvasm -o saxpy.spv)
add_executable(runtime_c_test CallsFromC.c saxpy.spv)
target_link_libraries(runtime_c_test PRIVATE vksmith_runtime)
set_target_properties(runtime_c_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test)
add_test(NAME runtime_c_test COMMAND runtime_c_test saxpy.spv)
set_tests_properties(runtime_c_test PROPERTIES ENVIRONMENT "${VKSMITH_TEST_ENVIRONMENT}"
                                               FAIL_REGULAR_EXPRESSION "Validation (Error|Warning)")
