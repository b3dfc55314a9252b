add_library(vksmith_library OBJECT Lowering.cpp)
target_include_directories(vksmith_library PUBLIC include)
target_link_libraries(vksmith_library PUBLIC vksmith_drivers vksmith_lowering)

# With a copy of MLIR inside, the library would not share its host's dialects and passes.
if(NOT TARGET MLIR)
  message(STATUS "No vksmith::lowering and no plugin: they need a shared libMLIR")
  return()
endif()

add_library(vksmith_lowering_shared SHARED Plugin.cpp)
add_library(vksmith::lowering ALIAS vksmith_lowering_shared)
set_target_properties(vksmith_lowering_shared PROPERTIES EXPORT_NAME lowering
                      OUTPUT_NAME vksmith_lowering)
target_sources(vksmith_lowering_shared PUBLIC FILE_SET HEADERS BASE_DIRS include
               FILES include/vksmith/lowering.h)
target_compile_definitions(vksmith_lowering_shared PRIVATE VKSMITH_VERSION="${PROJECT_VERSION}")
target_compile_features(vksmith_lowering_shared INTERFACE cxx_std_17)
# Once installed, vksmithConfig.cmake gives it the MLIR of the project that uses it.
target_link_libraries(vksmith_lowering_shared PRIVATE vksmith_library
                      INTERFACE $<BUILD_INTERFACE:vksmith_llvm>)
# The host may have its own SPIRV-Tools, and libvksmith_runtime.so.
target_link_options(vksmith_lowering_shared PRIVATE LINKER:--exclude-libs,ALL LINKER:--gc-sections
                    LINKER:--no-undefined)
