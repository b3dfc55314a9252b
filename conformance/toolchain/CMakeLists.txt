vksmith_library(vksmith_toolchain HEADERS vksmith_mlir_headers
  USES vksmith_drivers vksmith_input vksmith_profile vksmith_spirv
  SOURCES Compile.cpp Finishing.cpp LinkedPipeline.cpp Options.cpp OptTool.cpp OutsideCompiler.cpp OwnToolchain.cpp
          StockPipeline.cpp StockToolchain.cpp Subject.cpp Toolchain.cpp ToolExit.cpp
          ToolVersion.cpp UpstreamTests.cpp Validator.cpp)
set_source_files_properties(Toolchain.cpp PROPERTIES
                            COMPILE_DEFINITIONS VKSMITH_VERSION="${PROJECT_VERSION}")

vksmith_test(toolchain_test USES vksmith_toolchain SOURCES test/OptionsTest.cpp test/OptToolTest.cpp)
