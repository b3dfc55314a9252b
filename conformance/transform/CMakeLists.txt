vksmith_library(vksmith_transform HEADERS vksmith_mlir_headers USES vksmith_catalogue vksmith_toolchain
  SOURCES Batch.cpp Coverage.cpp Difference.cpp Fingerprint.cpp GuiltyRewrite.cpp Judge.cpp
          LinkedPass.cpp OutsideTool.cpp PatternWatcher.cpp Pipeline.cpp Plugins.cpp Transformer.cpp
          Validation.cpp)

vksmith_test(transform_test HEADERS vksmith_mlir_headers USES vksmith_transform
  SOURCES test/TransformTest.cpp)
