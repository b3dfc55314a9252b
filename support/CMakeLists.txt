vksmith_library(vksmith_support SOURCES Command.cpp Files.cpp Json.cpp Lines.cpp)

vksmith_test(support_test USES vksmith_support SOURCES test/WireTest.cpp)
