// The file around the kernels: globals, gpu.modules, and a @main that launches and prints.
#pragma once

#include "fuzz/generator/CaseConfig.h"
#include "fuzz/generator/Launch.h"

namespace vksmith::generator {

std::string writeHostProgram(Dice &dice, const CaseConfig &config,
                             std::span<const Launch> launches);

} // namespace vksmith::generator
