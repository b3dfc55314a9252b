vksmith_library(vksmith_support USES SPIRV-Tools-static ${CMAKE_DL_LIBS}
  SOURCES Command.cpp Files.cpp Json.cpp Lines.cpp Npy.cpp SpirvTools.cpp)

vksmith_test(support_test USES vksmith_support SOURCES test/NpyTest.cpp test/WireTest.cpp)
