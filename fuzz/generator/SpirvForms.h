// Which forms of SPIR-V a case is written in, and which instructions it stays clear of.
#pragma once

#include "fuzz/generator/Dice.h"

namespace vksmith::generator {

/// The module's attributes for them, each after a comma. Cases with consecutive indices take
/// consecutive rules of an order that `seed` shuffles, so that none waits long for its turn.
std::string drawFormAttributes(Dice &dice, const Options &options, uint64_t seed, uint64_t index);

/// With the ops that the lowering turns into an avoided instruction avoided too.
Options withSourcesAvoided(Options options);

} // namespace vksmith::generator
