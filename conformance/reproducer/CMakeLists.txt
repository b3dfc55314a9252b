vksmith_library(vksmith_reproducer USES vksmith_spirv SOURCES Amber.cpp)

vksmith_test(reproducer_test USES vksmith_reproducer SOURCES test/AmberTest.cpp)
