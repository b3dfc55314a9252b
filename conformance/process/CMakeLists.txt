vksmith_library(vksmith_process USES vksmith_check SOURCES
  Allowance.cpp Catalog.cpp Channel.cpp Child.cpp CrashFrames.cpp Guarded.cpp ProgressLine.cpp ResourceLimits.cpp Worker.cpp WorkerMain.cpp)

vksmith_test(worker_test USES vksmith_process SOURCES test/WorkerTest.cpp)
if(BUILD_TESTING)
  add_dependencies(worker_test vksmith)
  target_compile_definitions(worker_test PRIVATE VKSMITH_EXECUTABLE="$<TARGET_FILE:vksmith>")
endif()

vksmith_test(allowance_test USES vksmith_process SOURCES test/AllowanceTest.cpp)
