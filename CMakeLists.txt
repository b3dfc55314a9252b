cmake_minimum_required(VERSION 3.25)
project(vksmith VERSION 0.1.0 LANGUAGES C CXX)

option(VKSMITH_PORTABLE "Link MLIR, LLVM and the C++ library statically" OFF)
option(VKSMITH_WERROR "Treat compiler warnings as errors" OFF)
option(BUILD_TESTING "Build the tests" ON)

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(runtime)
vksmith_precompiled_header(vksmith_mlir_headers cmake/MlirHeaders.h)
add_subdirectory(lowering)
add_subdirectory(conformance/reference)
add_subdirectory(fuzz/generator)
add_subdirectory(fuzz/reducer)
add_subdirectory(fuzz/spirv)
