# The part that a supervisor needs, with no MLIR in it.
vksmith_library(vksmith_supervisor USES vksmith_runtime_static SPIRV-Tools-static SOURCES
  Caps.cpp Catalog.cpp Channel.cpp Command.cpp Options.cpp Progress.cpp Quirks.cpp
  Supervision.cpp Validator.cpp Verdict.cpp Worker.cpp)
set_source_files_properties(Validator.cpp PROPERTIES
                            COMPILE_DEFINITIONS VKSMITH_VERSION="${PROJECT_VERSION}")

vksmith_library(vksmith_check HEADERS vksmith_mlir_headers
  USES vksmith_supervisor vksmith_lowering vksmith_reference vksmith_spirv vksmith_jit SPIRV-Tools-link
  SOURCES Checker.cpp Compiler.cpp Evidence.cpp Input.cpp Limits.cpp MadeUpCall.cpp MadeUpData.cpp
          MadeUpMain.cpp Marshal.cpp OutsideCompiler.cpp Program.cpp Run.cpp
          RunnerFunctions.cpp WorkerMain.cpp)

vksmith_test(worker_test USES vksmith_supervisor SOURCES test/WorkerTest.cpp)
if(BUILD_TESTING)
  add_dependencies(worker_test vksmith)
  target_compile_definitions(worker_test PRIVATE VKSMITH_EXECUTABLE="$<TARGET_FILE:vksmith>")
endif()
