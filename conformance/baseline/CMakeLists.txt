vksmith_library(vksmith_baseline USES vksmith_supervisor
  SOURCES Baseline.cpp Lines.cpp Patterns.cpp Status.cpp)

vksmith_test(baseline_test USES vksmith_baseline SOURCES test/BaselineTest.cpp)
