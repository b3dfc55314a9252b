set(listed ${CMAKE_CURRENT_SOURCE_DIR}/passes.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${listed})
file(READ ${listed} passes)
file(CONFIGURE OUTPUT Passes.inc CONTENT "R\"json(@passes@)json\"" @ONLY)

vksmith_library(vksmith_catalogue HEADERS vksmith_mlir_headers USES vksmith_profile vksmith_support SOURCES
  Catalogue.cpp Entries.cpp Inventory.cpp PassOptions.cpp Preconditions.cpp Registration.cpp)
target_include_directories(vksmith_catalogue PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# Only an MLIR that was built with its tests has these. They are named by path, since their imported
# targets would bring libMLIR.so into a static link.
set(archives AffineTransformsTestPasses ArithTestPasses GPUTestPasses MathTestPasses MemRefTestPasses
             SCFTestPasses VectorTestPasses TestTransforms)
list(TRANSFORM archives REPLACE "(.+)" "${LLVM_LIBRARY_DIR}/libMLIR\\1.a")
set(has_test_passes 1)
foreach(archive IN LISTS archives)
  if(NOT EXISTS ${archive})
    set(has_test_passes 0)
  endif()
endforeach()
if(has_test_passes)
  target_link_libraries(vksmith_catalogue PRIVATE ${archives} vksmith_llvm)
else()
  message(STATUS "This MLIR has no test passes, so --transform will have none")
endif()
set_source_files_properties(Registration.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                            COMPILE_DEFINITIONS VKSMITH_HAS_TEST_PASSES=${has_test_passes})

vksmith_test(catalogue_test HEADERS vksmith_mlir_headers USES vksmith_catalogue
  SOURCES test/CatalogueTest.cpp)
