add_library(vksmith_commands OBJECT vksmith.cpp ArrayFlags.cpp CampaignFlags.cpp Common.cpp
            ConformCommand.cpp FuzzCommands.cpp HuntCommand.cpp InputFlags.cpp ProgramCommands.cpp
            ReplayCommand.cpp ReportCommand.cpp)
target_link_libraries(vksmith_commands PUBLIC vksmith_campaign vksmith_jit vksmith_suite CLI11::CLI11)
target_precompile_headers(vksmith_commands PRIVATE <CLI/CLI.hpp> <llvm/Support/JSON.h>)

vksmith_program(vksmith vksmith_commands)

add_executable(vksmith-opt vksmith-opt.cpp)
target_link_libraries(vksmith-opt PRIVATE vksmith_library)
