// Faults in what happens around a shader: copies, dispatch sizes, arguments and prints.
#include "benchmarks/PlantedFaults.h"

namespace vksmith::benchmarks {
namespace {

std::byte &lastByteOf(const runtime::BufferBinding &buffer) { return buffer.data[buffer.size - 1]; }

bool loseLastByteOfCopyBack(FaultyLaunch &faulty) {
  std::byte &last = lastByteOf(faulty.launch.buffers.back());
  faulty.afterwards = [&last, before = last](runtime::LaunchReport &) { last = before; };
  return true;
}

/// The host's copy ends up as it was, so only what the kernel makes of the byte can show.
bool loseLastByteOfCopyIn(FaultyLaunch &faulty) {
  std::byte &last = lastByteOf(faulty.launch.buffers.front());
  faulty.afterwards = [&last, before = std::exchange(last, {})](runtime::LaunchReport &) {
    if (last == std::byte{})
      last = before;
  };
  return true;
}

bool loseLastLayer(FaultyLaunch &faulty) {
  bool hasLayers = faulty.launch.grid[2] > 1;
  faulty.launch.grid[2] -= hasLayers;
  return hasLayers;
}

bool swapGridAxes(FaultyLaunch &faulty) {
  std::array<uint64_t, 3> &grid = faulty.launch.grid;
  std::swap(grid[1], grid[2]);
  return grid[1] != grid[2];
}

bool loseLastPushConstant(FaultyLaunch &faulty) {
  std::span<std::byte> bytes = faulty.pushConstants;
  if (!bytes.empty())
    std::ranges::fill(bytes.last(sizeof(uint32_t)), std::byte{});
  return !bytes.empty();
}

bool loseLastPrint(FaultyLaunch &faulty) {
  faulty.afterwards = [](runtime::LaunchReport &report) {
    if (!report.prints.empty())
      report.prints.pop_back();
  };
  return true;
}

} // namespace

std::vector<PlantedFault> runtimeFaults() {
  return {{"runtime.copy-back-short", loseLastByteOfCopyBack},
          {"runtime.copy-in-short", loseLastByteOfCopyIn},
          {"runtime.last-layer-lost", loseLastLayer},
          {"runtime.grid-axes-swapped", swapGridAxes},
          {"runtime.push-constant-lost", loseLastPushConstant},
          {"runtime.print-lost", loseLastPrint}};
}

} // namespace vksmith::benchmarks
