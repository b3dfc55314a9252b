// Joins a session to libFuzzer: the extra counters, the mutator and the crossover.
#pragma once

#include "fuzz/guided/Session.h"

namespace vksmith::guided {

/// Gives the mutator its options. `session` must last as long as the process.
void attach(Session &session);

/// Tells libFuzzer what the last check reached.
void publish(const Features &features);

} // namespace vksmith::guided
