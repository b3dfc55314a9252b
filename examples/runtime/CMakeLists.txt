cmake_minimum_required(VERSION 3.25)
project(launch LANGUAGES C)

find_package(vksmith 0.1 REQUIRED COMPONENTS runtime)

add_executable(launch launch.c)
target_link_libraries(launch PRIVATE vksmith::runtime)
