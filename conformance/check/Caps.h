// The user's caps on memory and CPU time. A process that meets one fails at whatever it happens to
// be doing, which must not be held against a compiler or a driver.
#pragma once

#include "conformance/check/Progress.h"

#include <sys/types.h>

namespace vksmith::check {

inline constexpr const char *kOutOfMemory = "out of memory; see 'ulimit -v'";

// These three are for a child. They end it, with a note in its `Progress`, once memory is short.

/// Under a cap on memory, spares addresses and sees to crashes. Says whether there is a cap.
bool heedMemoryCap(Progress &progress);
void exitOnFailedAllocation(Progress &progress);
/// For a failure that memory may be behind: a driver seldom says so.
void exitIfNearMemoryCap();

double cpuSecondsOf(pid_t process);
/// Infinite if there is none.
double cpuSecondsCap();

/// The cap that a child has died or hung of, or nothing. Ask before it is reaped.
std::string capMetBy(pid_t child, const Progress &progress);

} // namespace vksmith::check
