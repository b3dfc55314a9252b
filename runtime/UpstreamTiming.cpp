// All that libmlir_vulkan_runtime.so has beyond our own library: it prints the times of each launch
// on standard output, in the lines that upstream's tests look for.
#include "runtime/GlobalDevice.h"

#include <cstdio>

namespace vksmith::runtime {
namespace {

void printAsUpstream(std::string_view, const LaunchTiming &timing) {
  if (timing.shaderMicroseconds)
    std::printf("Compute shader execution time: %.3fus\n", *timing.shaderMicroseconds);
  std::printf("Command buffer submit time: %.0fus\nWait idle time: %.0fus\n",
              timing.submitMicroseconds, timing.waitMicroseconds);
}

[[gnu::constructor]] void onLoad() { timeLaunchesWith(printAsUpstream); }

} // namespace
} // namespace vksmith::runtime
