vksmith_library(vksmith_triage HEADERS vksmith_mlir_headers USES vksmith_reducer vksmith_runner
  SOURCES Blame.cpp Buckets.cpp Classify.cpp Experiments.cpp Finding.cpp FindingStore.cpp
          GuiltyPass.cpp Meanings.cpp PassTest.cpp PassTriage.cpp RecordedFaults.cpp Report.cpp
          RunLine.cpp SpirvTriage.cpp Suspect.cpp TimedTriage.cpp Triage.cpp Versions.cpp)

vksmith_test(triage_test HEADERS vksmith_mlir_headers USES vksmith_triage SOURCES test/TriageTest.cpp)

# Apart, so that its test need not link the runner.
vksmith_library(vksmith_cpu_reproducer HEADERS vksmith_mlir_headers USES vksmith_input vksmith_reducer
  SOURCES CpuLowering.cpp CpuTest.cpp HostProgram.cpp)
target_link_libraries(vksmith_triage PUBLIC vksmith_cpu_reproducer)
vksmith_test(cpu_reproducer_test HEADERS vksmith_mlir_headers
  USES vksmith_cpu_reproducer vksmith_generator SOURCES test/HostProgramTest.cpp)
