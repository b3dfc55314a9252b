// What the emitters of ops with regions share.
#pragma once

#include "fuzz/generator/KernelBuilder.h"

namespace vksmith::generator {

/// "%a = %x, %b = %y".
std::vector<std::string> assignments(const Values &targets, const Values &sources);
/// What follows the header of a loop that carries values, if it does.
std::string carrying(const Values &carried, const Values &initial);
/// Fills a region and ends it with `terminator`, which passes on values of `results`.
void fillRegion(KernelBuilder &k, std::string_view terminator, const Types &results,
                Nesting nesting);
/// Fills a loop's body, whose carried values may change places, and closes it.
void fillLoop(KernelBuilder &k, std::string_view terminator, const Value &counter,
              const Values &carried, Nesting nesting);

} // namespace vksmith::generator
