cmake_minimum_required(VERSION 3.25)
project(parent LANGUAGES C CXX)

include(FetchContent)
FetchContent_Declare(vksmith SOURCE_DIR ${VKSMITH_SOURCE} OVERRIDE_FIND_PACKAGE)
FetchContent_MakeAvailable(vksmith)

add_subdirectory(${VKSMITH_SOURCE}/examples/lowering lowering)
add_subdirectory(${VKSMITH_SOURCE}/examples/runtime runtime)
