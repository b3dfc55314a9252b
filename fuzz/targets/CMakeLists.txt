if(NOT LIB_FUZZING_ENGINE)
  message(STATUS "No libFuzzer targets: they need clang, or LIB_FUZZING_ENGINE")
  return()
endif()

add_library(vksmith_program_target OBJECT Programs.cpp)
target_link_libraries(vksmith_program_target PUBLIC vksmith_engine)

add_executable(vksmith-fuzz-lowering Lowering.cpp)
add_executable(vksmith-fuzz-differential Differential.cpp)
add_executable(vksmith-fuzz-transform Transform.cpp)
foreach(target lowering differential transform)
  target_link_libraries(vksmith-fuzz-${target}
                        PRIVATE vksmith_program_target vksmith_engine ${LIB_FUZZING_ENGINE})
endforeach()

# Edges are all the feedback that this target has, so it has its own instrumented copy of the larger
# parsers. The linker takes them in preference to the libraries'.
set(parsers conformance/results/Baseline.cpp conformance/results/Journal.cpp
    conformance/spirv/Instructions.cpp conformance/transform/Pipeline.cpp
    conformance/verdict/Frames.cpp support/Lines.cpp runtime/Printing.cpp runtime/Reflection.cpp)
list(TRANSFORM parsers PREPEND ${PROJECT_SOURCE_DIR}/)
add_executable(vksmith-fuzz-parsers Parsers.cpp)
target_link_libraries(vksmith-fuzz-parsers PRIVATE vksmith_guided ${LIB_FUZZING_ENGINE})
if(LIB_FUZZING_ENGINE STREQUAL -fsanitize=fuzzer AND NOT VKSMITH_SANITIZE)
  target_sources(vksmith-fuzz-parsers PRIVATE ${parsers})
  target_compile_options(vksmith-fuzz-parsers PRIVATE -fsanitize=fuzzer-no-link)
endif()
