# Embedded.cpp holds each file of kernels/: MLIR as text, and GLSL as glslang's SPIR-V.
find_program(GLSLANG glslangValidator REQUIRED)
set(shader_names step triad reduction matmul)
# Debian 12's glslang has no cooperative matrices.
if(EXISTS ${PROJECT_BINARY_DIR}/sdk/bin/glslangValidator)
  set(GLSLANG ${PROJECT_BINARY_DIR}/sdk/bin/glslangValidator)
  list(APPEND shader_names mma)
endif()
foreach(name ${shader_names})
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/kernels/${name}.comp)
  add_custom_command(OUTPUT ${name}.inc DEPENDS ${source} VERBATIM
    COMMAND ${GLSLANG} --quiet --target-env vulkan1.2 -x -o ${name}.inc ${source})
  list(APPEND shader_files ${name}.inc)
  string(APPEND shaders "{\"${name}\", {\n#include \"${name}.inc\"\n}},\n")
endforeach()
foreach(name step triad reduction matmul mma integer-matmul)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS kernels/${name}.mlir)
  file(READ kernels/${name}.mlir text)
  string(APPEND programs "{\"${name}\", R\"mlir(${text})mlir\"},\n")
endforeach()
configure_file(Embedded.cpp.in Embedded.cpp @ONLY)

vksmith_library(vksmith_speed_programs HEADERS vksmith_mlir_headers USES vksmith_process
  SOURCES Lowered.cpp ReferenceRow.cpp)
set_source_files_properties(ReferenceRow.cpp PROPERTIES
                            COMPILE_OPTIONS "-fno-tree-vectorize;-fno-tree-slp-vectorize")

add_library(vksmith_speed OBJECT HandWritten.cpp KernelRows.cpp LaunchRows.cpp vksmith-speed.cpp
            Embedded.cpp ${shader_files})
target_link_libraries(vksmith_speed PUBLIC vksmith_speed_programs CLI11::CLI11 Vulkan::Headers)
target_precompile_headers(vksmith_speed REUSE_FROM vksmith_runtime_objects)

vksmith_program(vksmith-speed vksmith_speed)

# A row fails if either side computes a wrong value, and never for its times.
add_test(NAME speed_test COMMAND vksmith-speed --small --seconds 0)
add_test(NAME speed_test_as_discrete COMMAND vksmith-speed --seconds 0 --as-discrete --filter host)
set_tests_properties(speed_test speed_test_as_discrete PROPERTIES
  ENVIRONMENT "${VKSMITH_TEST_ENVIRONMENT}" FAIL_REGULAR_EXPRESSION "Validation (Error|Warning)")
