find_package(Threads REQUIRED)
# Only headers come from the scripts' SDK, so that what is built needs none of its libraries.
file(GLOB sdk CONFIGURE_DEPENDS ${PROJECT_BINARY_DIR}/sdk/complete)
if(sdk)
  set(sdk ${PROJECT_BINARY_DIR}/sdk)
  file(MAKE_DIRECTORY ${sdk}/headers)
  foreach(folder spirv vk_video vulkan)
    file(CREATE_LINK ../include/${folder} ${sdk}/headers/${folder} SYMBOLIC)
  endforeach()
  include_directories(SYSTEM ${sdk}/headers)
endif()
find_package(Vulkan REQUIRED)
find_package(SPIRV-Tools REQUIRED CONFIG)
find_package(SPIRV-Tools-opt REQUIRED CONFIG)
find_package(SPIRV-Tools-link REQUIRED CONFIG)
find_package(CLI11 REQUIRED CONFIG)
find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR "vksmith needs MLIR 22, and found ${LLVM_VERSION}. Set MLIR_DIR.")
endif()

add_library(vksmith_llvm INTERFACE)
add_library(vksmith_execution_engine INTERFACE)
target_include_directories(vksmith_llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
# The imported targets of a dylib build depend on libLLVM.so, so a static link names the archives
# instead. The linker takes only the members that are needed.
file(GLOB archives ${LLVM_LIBRARY_DIR}/libMLIR*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)
set(static_llvm -Wl,--start-group ${archives} -Wl,--end-group -l:libz.a -l:libzstd.a)
if(TARGET MLIR)
  set(wants_static $<BOOL:$<TARGET_PROPERTY:VKSMITH_STATIC>>)
  list(TRANSFORM static_llvm REPLACE "(.+)" "$<${wants_static}:\\1>")
  target_link_libraries(vksmith_llvm INTERFACE ${static_llvm} $<$<NOT:${wants_static}>:MLIR>
                                               $<$<NOT:${wants_static}>:LLVM>)
  target_link_libraries(vksmith_execution_engine INTERFACE $<$<NOT:${wants_static}>:MLIRExecutionEngineShared>)
else()
  target_link_libraries(vksmith_llvm INTERFACE ${static_llvm})
endif()

if(BUILD_TESTING)
  find_package(GTest REQUIRED CONFIG)
  enable_testing()
  # Every test runs under the Khronos validation layer, which stops the process at a complaint.
  set(VKSMITH_TEST_ENVIRONMENT VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation
                               VK_LAYER_SETTINGS_PATH=${PROJECT_SOURCE_DIR}/cmake/vk_layer_settings.txt)
  if(sdk)
    # An older layer complains of the newer features. This one needs its own C++ library.
    file(READ ${sdk}/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json manifest)
    string(REPLACE libVkLayer ${sdk}/lib/libVkLayer manifest "${manifest}")
    file(WRITE ${sdk}/config/vulkan/explicit_layer.d/validation.json "${manifest}")
    list(APPEND VKSMITH_TEST_ENVIRONMENT XDG_CONFIG_DIRS=${sdk}/config:/etc/xdg
                                         LD_PRELOAD=${sdk}/lib/libstdc++.so.6)
  endif()
endif()
