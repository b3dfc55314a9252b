// The user's limits on memory and CPU time. A process that meets one fails at whatever it happens
// to be doing, which must not be held against a compiler or a driver.
#pragma once

#include "conformance/verdict/Progress.h"

#include <sys/types.h>

namespace vksmith::process {

inline constexpr const char *kOutOfMemory = "out of memory; see 'ulimit -v'";

bool hasMemoryLimit();

// These three are for a child. They end it, with a note in its `Progress`, once memory is short.

/// Under a limit on memory, spares addresses and sees to crashes.
void heedMemoryLimit(Progress &progress);
/// The same, and also notes a failed allocation or a full stack under no limit.
void noteExhaustion(Progress &progress);
/// For a failure that memory may be behind: a driver seldom says so.
void exitIfNearMemoryLimit();

uint64_t residentBytesOf(pid_t process);
double cpuSecondsOf(pid_t process);
/// Infinite if there is none.
double cpuSecondsLimit();

/// The limit that a child has died or hung of, or nothing. Ask before it is reaped.
std::string resourceLimitMetBy(pid_t child, const Progress &progress);

} // namespace vksmith::process
