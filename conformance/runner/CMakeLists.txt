vksmith_library(vksmith_runner USES vksmith_process vksmith_report
  SOURCES CaseQueue.cpp Configuration.cpp MonitoredWorker.cpp Plan.cpp Runner.cpp Trial.cpp)
