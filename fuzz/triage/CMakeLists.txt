vksmith_library(vksmith_triage HEADERS vksmith_mlir_headers USES vksmith_reducer vksmith_runner
  SOURCES Blame.cpp Buckets.cpp Classify.cpp Finding.cpp FindingStore.cpp RecordedFaults.cpp
          Report.cpp Suspect.cpp Triage.cpp)

vksmith_test(triage_test HEADERS vksmith_mlir_headers USES vksmith_triage SOURCES test/TriageTest.cpp)
