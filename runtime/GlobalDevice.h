// The one device behind the C entry points, and their way of reporting failure.
#pragma once

#include "runtime/Device.h"

namespace vksmith::runtime {

/// Takes effect only before the first C call.
void configureGlobalDevice(const DeviceOptions &options);

/// Times each launch, and hands the times to `printer`. It too must precede the first C call.
using TimingPrinter = void (*)(std::string_view kernel, const LaunchTiming &timing);
void timeLaunchesWith(TimingPrinter printer);

/// Null, after reporting, if no device can be opened.
Device *globalDevice();

/// The exit status that the command line gives this kind of error.
int exitStatusOf(Error::Kind kind);

/// Passes an error to the handler. True if there was one.
bool report(const MaybeError &error);

/// Launches on the global device, and writes out what the kernel printed and its times.
void launchAndPrint(const Launch &launch);

/// The C functions that our lowering and the fill helpers need, with their addresses, for a JIT.
std::vector<std::pair<const char *, void *>> entryPoints();

} // namespace vksmith::runtime
