find_program(VKSMITH_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

# vksmith_lit_test(name folder [lit flag...])
function(vksmith_lit_test name folder)
  add_test(NAME ${name}
           COMMAND ${VKSMITH_LIT} --verbose --succinct --no-progress-bar --workers=1
                   --param=build=${PROJECT_BINARY_DIR} --param=llvm=${LLVM_BINARY_DIR} ${ARGN}
                   ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${VKSMITH_TEST_ENVIRONMENT}"
                                          SKIP_REGULAR_EXPRESSION "Unsupported: [0-9]+ \\(100")
endfunction()

add_subdirectory(drivers)
add_subdirectory(faults)
add_subdirectory(transforms)

# The tests of install/ build the examples. This target only tells clang-tidy their flags.
if(TARGET vksmith::lowering)
  add_library(vksmith_examples OBJECT EXCLUDE_FROM_ALL ../examples/lowering/lower.cpp
              ../examples/runtime/launch.c)
  target_link_libraries(vksmith_examples PRIVATE vksmith::lowering vksmith::runtime)
endif()

foreach(folder benchmarks campaigns commands docs drivers forms hunt install layout libfuzzer ml
               nightly passes released results runtime transforms upstream)
  vksmith_lit_test(lit-${folder} ${folder})
endforeach()
foreach(device system reference lavapipe-26 swiftshader)
  vksmith_lit_test(corpus-${device} corpus --param=device=${device})
endforeach()

# The conformance suite, as `ctest -L conformance`. The longest groups come first.
set(cost 1000)
foreach(group op.arith op.math op.vector memory collective atomic abi control barrier corpus
              spirv ml op.index op.ub)
  add_test(NAME conform-${group}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/Inputs/conform-group $<TARGET_FILE:vksmith>
                   "^${group}[.]" ${PROJECT_BINARY_DIR}/conformance-results/${group})
  math(EXPR cost "${cost} - 1")
  set_tests_properties(conform-${group} PROPERTIES
    LABELS "conformance;${group}" COST ${cost} SKIP_RETURN_CODE 77
    ENVIRONMENT "${VKSMITH_TEST_ENVIRONMENT}" FAIL_REGULAR_EXPRESSION "Validation (Error|Warning)")
endforeach()
