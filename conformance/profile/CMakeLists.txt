vksmith_library(vksmith_profile USES vksmith_target
  SOURCES Blank.cpp Full.cpp Rewriting.cpp Stock22.cpp)
