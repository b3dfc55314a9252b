cmake_minimum_required(VERSION 3.25)
project(user LANGUAGES C CXX)

find_package(vksmith 0.1 REQUIRED COMPONENTS runtime lowering)

add_executable(calls calls.c)
target_compile_options(calls PRIVATE -Werror)
target_link_libraries(calls PRIVATE vksmith::runtime)

add_executable(lower lower.cpp)
target_link_libraries(lower PRIVATE vksmith::lowering)
