set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS reproducer.c.in)
file(READ reproducer.c.in program)
file(CONFIGURE OUTPUT CProgram.inc CONTENT "R\"c(@program@)c\"" @ONLY)

vksmith_library(vksmith_reproducer USES vksmith_spirv SOURCES Amber.cpp CProgram.cpp Launch.cpp)
target_include_directories(vksmith_reproducer PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

vksmith_test(reproducer_test USES vksmith_reproducer SOURCES test/AmberTest.cpp)
