vksmith_library(vksmith_guided HEADERS vksmith_mlir_headers USES vksmith_campaign
  SOURCES Features.cpp Harness.cpp Parsers.cpp Settings.cpp)

# libFuzzer's references to the mutator are weak, and would pull nothing out of an archive.
add_library(vksmith_engine OBJECT Engine.cpp)
target_link_libraries(vksmith_engine PUBLIC vksmith_guided)

vksmith_test(guided_test USES vksmith_guided SOURCES test/GuidedTest.cpp)
if(BUILD_TESTING)
  add_dependencies(guided_test vksmith)
  target_compile_definitions(guided_test PRIVATE VKSMITH_EXECUTABLE="$<TARGET_FILE:vksmith>")
endif()
