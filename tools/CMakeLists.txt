add_library(vksmith_commands OBJECT vksmith.cpp CampaignFlags.cpp Child.cpp Common.cpp
            ConformCommand.cpp FuzzCommands.cpp InputFlags.cpp ProgramCommands.cpp ReplayCommand.cpp
            ReportCommand.cpp)
target_link_libraries(vksmith_commands PUBLIC vksmith_campaign vksmith_suite CLI11::CLI11)
target_precompile_headers(vksmith_commands PRIVATE <CLI/CLI.hpp> <llvm/Support/JSON.h>)

add_executable(vksmith)
target_link_libraries(vksmith PRIVATE vksmith_commands)

# The same objects, linked to need only the C library, which must load the Vulkan driver.
add_executable(vksmith-portable EXCLUDE_FROM_ALL)
set_target_properties(vksmith-portable PROPERTIES VKSMITH_STATIC ON OUTPUT_NAME vksmith
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/portable)
target_link_libraries(vksmith-portable PRIVATE vksmith_commands)
target_link_options(vksmith-portable PRIVATE -static-libstdc++ -static-libgcc -s
                    LINKER:--gc-sections LINKER:--exclude-libs,ALL)

add_executable(vksmith-opt vksmith-opt.cpp)
target_link_libraries(vksmith-opt PRIVATE vksmith_lowering vksmith_runtime_static)
