add_executable(vksmith vksmith.cpp Common.cpp FuzzCommands.cpp ProgramCommands.cpp)
target_link_libraries(vksmith PRIVATE vksmith_campaign CLI11::CLI11)
target_precompile_headers(vksmith PRIVATE <CLI/CLI.hpp> <llvm/Support/JSON.h>)
if(VKSMITH_PORTABLE)
  # The C library stays dynamic, since it must load the Vulkan driver.
  target_link_options(vksmith PRIVATE -static-libstdc++ -static-libgcc -s LINKER:--gc-sections
                                      LINKER:--icf=all LINKER:--exclude-libs,ALL)
endif()

add_executable(vksmith-opt vksmith-opt.cpp)
target_link_libraries(vksmith-opt PRIVATE vksmith_lowering vksmith_runtime_static)
