# MLIR's headers take most of the time to compile a file, so each set is compiled once.
function(vksmith_precompiled_header name header)
  set(source ${PROJECT_BINARY_DIR}/${name}.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT "")
  add_library(${name} OBJECT ${source})
  target_link_libraries(${name} PRIVATE vksmith_llvm)
  target_precompile_headers(${name} PRIVATE ${PROJECT_SOURCE_DIR}/${header})
endfunction()

# vksmith_library(name SOURCES ... [USES target...] [HEADERS precompiled-header])
function(vksmith_library name)
  cmake_parse_arguments(arg "" HEADERS "SOURCES;USES" ${ARGN})
  add_library(${name} STATIC ${arg_SOURCES})
  target_link_libraries(${name} PUBLIC ${arg_USES} vksmith_llvm)
  if(arg_HEADERS)
    target_precompile_headers(${name} REUSE_FROM ${arg_HEADERS})
  endif()
endfunction()

# vksmith_test(name SOURCES ... USES target... [HEADERS precompiled-header]): a GoogleTest program.
function(vksmith_test name)
  if(NOT BUILD_TESTING)
    return()
  endif()
  cmake_parse_arguments(arg "" HEADERS "SOURCES;USES" ${ARGN})
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_USES} GTest::gmock GTest::gtest_main)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test)
  if(arg_HEADERS)
    # A precompiled header fits only code built with its flags, which are a library's.
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
    target_compile_options(${name} PRIVATE -fPIC)
    target_precompile_headers(${name} REUSE_FROM ${arg_HEADERS})
  endif()
  target_compile_definitions(${name} PRIVATE VKSMITH_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                             VKSMITH_LLVM_DIR="${LLVM_BINARY_DIR}")
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${VKSMITH_TEST_ENVIRONMENT}"
                                          FAIL_REGULAR_EXPRESSION "Validation (Error|Warning)")
endfunction()

# vksmith_program(name target...): bin/name, and on request name-portable, which is the same objects
# linked to need only the C library. That one must stay shared, to load the Vulkan driver.
function(vksmith_program name)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE ${ARGN})
  add_executable(${name}-portable EXCLUDE_FROM_ALL)
  set_target_properties(${name}-portable PROPERTIES VKSMITH_STATIC ON OUTPUT_NAME ${name}
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/portable)
  target_link_libraries(${name}-portable PRIVATE ${ARGN})
  target_link_options(${name}-portable PRIVATE -static-libstdc++ -static-libgcc -s
                      LINKER:--gc-sections LINKER:--exclude-libs,ALL)
endfunction()
