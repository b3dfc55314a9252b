vksmith_library(vksmith_profile SOURCES Profile.cpp)
