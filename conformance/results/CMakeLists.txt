vksmith_library(vksmith_results USES vksmith_verdict SOURCES
  Baseline.cpp Changes.cpp Disagreements.cpp Folder.cpp Journal.cpp Merge.cpp Patterns.cpp
  Results.cpp Run.cpp StoredFinding.cpp Summary.cpp)

vksmith_test(results_test USES vksmith_results SOURCES test/BaselineTest.cpp test/ResultsTest.cpp)
