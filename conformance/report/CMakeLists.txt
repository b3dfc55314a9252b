vksmith_library(vksmith_report USES vksmith_supervisor SOURCES Summary.cpp)
