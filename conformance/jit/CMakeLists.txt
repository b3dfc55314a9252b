vksmith_library(vksmith_jit HEADERS vksmith_mlir_headers
  USES vksmith_check vksmith_execution_engine SPIRV-Tools-link SOURCES Foresight.cpp Jit.cpp RunnerFunctions.cpp)
