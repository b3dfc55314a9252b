// Joins a harness to libFuzzer: the extra counters, the mutator and the crossover.
#pragma once

#include "fuzz/guided/Harness.h"

namespace vksmith::guided {

/// Gives the mutator its options. `harness` must last as long as the process.
void attach(Harness &harness);

/// Tells libFuzzer what the last check reached.
void publish(const Features &features);

} // namespace vksmith::guided
