# Language level, warnings and build speed.
if(NOT CMAKE_CXX_COMPILER_ID MATCHES Clang)
  message(WARNING "vksmith is tested only with clang 22. To use it, configure a new build folder with "
                  "CC=clang-22 CXX=clang++-22 in the environment.")
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

include_directories(${PROJECT_SOURCE_DIR})
# The reference's float arithmetic depends on each operation rounding by itself.
add_compile_options(-Wall -Wextra -ffp-contract=off -ffunction-sections -fdata-sections)
add_compile_definitions(VKSMITH_ASSERTIONS=$<BOOL:${VKSMITH_ASSERTIONS}>)
if(VKSMITH_WERROR)
  add_compile_options(-Werror)
endif()

find_program(CCACHE ccache)
if(CCACHE AND CMAKE_CXX_COMPILER_ID MATCHES Clang AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # ccache takes precompiled headers only with these settings.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:SHELL:-Xclang -fno-pch-timestamp>")
endif()

if(DEFINED ENV{LIB_FUZZING_ENGINE})
  set(default_engine $ENV{LIB_FUZZING_ENGINE})
elseif(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  set(default_engine -fsanitize=fuzzer)
endif()
set(LIB_FUZZING_ENGINE "${default_engine}" CACHE STRING "What links the fuzz targets to an engine")

if(VKSMITH_SANITIZE)
  # Packaged MLIR is not instrumented, and hides some of the type information that vptr needs.
  set(sanitizers -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize=vptr)
  add_compile_options(${sanitizers} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
  link_libraries($<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:$<TARGET_OBJECTS:vksmith_sanitizer_options>>)
  add_library(vksmith_sanitizer_options OBJECT ${CMAKE_CURRENT_LIST_DIR}/SanitizerOptions.c)
endif()
