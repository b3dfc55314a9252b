add_library(vksmith_target STATIC ElementType.cpp Target.cpp)

vksmith_test(target_test USES vksmith_target SOURCES test/TargetTest.cpp)
