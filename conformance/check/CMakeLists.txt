vksmith_library(vksmith_check HEADERS vksmith_mlir_headers
  USES vksmith_drivers vksmith_executor vksmith_reproducer vksmith_transform
  SOURCES Checker.cpp EvidenceRecorder.cpp Judgement.cpp Marshal.cpp Outline.cpp)

vksmith_test(check_test HEADERS vksmith_mlir_headers USES vksmith_check SOURCES test/OutlineTest.cpp)
