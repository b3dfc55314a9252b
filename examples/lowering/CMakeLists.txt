cmake_minimum_required(VERSION 3.25)
project(lower LANGUAGES CXX)

find_package(vksmith 0.1 REQUIRED COMPONENTS lowering)

add_executable(lower lower.cpp)
target_link_libraries(lower PRIVATE vksmith::lowering)
