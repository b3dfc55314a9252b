add_library(vksmith_runtime_objects OBJECT
  Allocations.cpp Batch.cpp Device.cpp DeviceFeatures.cpp DeviceInfo.cpp EntryPoints.cpp GlobalDevice.cpp
  HostCalls.cpp Memory.cpp PipelineCache.cpp Printing.cpp Reflection.cpp Staging.cpp
  UpstreamCalls.cpp VulkanCalls.cpp)
target_include_directories(vksmith_runtime_objects PUBLIC include)
# Vulkan-Hpp opens the loader at run time, so a machine without one gets a message.
target_link_libraries(vksmith_runtime_objects PUBLIC vksmith_target ${CMAKE_DL_LIBS} Threads::Threads
                                              PRIVATE Vulkan::Headers)
target_precompile_headers(vksmith_runtime_objects PRIVATE <vulkan/vulkan_raii.hpp>)

add_library(vksmith_runtime SHARED)
add_library(vksmith::runtime ALIAS vksmith_runtime)
set_target_properties(vksmith_runtime PROPERTIES EXPORT_NAME runtime)
target_link_libraries(vksmith_runtime PRIVATE vksmith_runtime_objects)
target_sources(vksmith_runtime PUBLIC FILE_SET HEADERS BASE_DIRS include
               FILES include/vksmith/runtime.h include/vksmith/vulkan_calls.h)

add_library(mlir_vulkan_runtime SHARED UpstreamTiming.cpp)
target_link_libraries(mlir_vulkan_runtime PRIVATE vksmith_runtime_objects)

foreach(library vksmith_runtime mlir_vulkan_runtime)
  # The process's device is never closed, so the code behind it must outlive a dlclose.
  target_link_options(${library} PRIVATE LINKER:-z,nodelete LINKER:--no-undefined)
endforeach()

add_library(vksmith_runtime_static STATIC)
target_link_libraries(vksmith_runtime_static PUBLIC vksmith_runtime_objects)

if(BUILD_TESTING)
  add_subdirectory(test)
endif()
