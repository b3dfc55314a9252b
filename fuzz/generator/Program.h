// The file around the kernels: globals, gpu.modules, and a @main that launches and prints.
#pragma once

#include "fuzz/generator/Launch.h"
#include "fuzz/generator/Plan.h"

namespace vksmith::generator {

std::string writeProgram(Dice &dice, const Plan &plan, std::span<const Launch> launches);

} // namespace vksmith::generator
