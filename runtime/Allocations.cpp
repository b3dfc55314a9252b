#include "runtime/Allocations.h"

#include <map>
#include <mutex>

namespace vksmith::runtime {
namespace {

std::mutex mutex;
/// Starts, by their ends.
std::map<const std::byte *, const std::byte *> allocations;

} // namespace

void noteAllocation(const std::byte *start, size_t bytes) {
  std::scoped_lock lock(mutex);
  // Nothing says when an alloca ends, so its place may be taken again.
  for (auto next = allocations.upper_bound(start);
       next != allocations.end() && (next->second <= start || next->second < start + bytes);)
    next = allocations.erase(next);
  if (bytes != 0)
    allocations[start + bytes] = start;
}

size_t bytesToEndOfAllocation(const std::byte *address) {
  std::scoped_lock lock(mutex);
  auto found = allocations.upper_bound(address);
  return found != allocations.end() && found->second <= address ? found->first - address : 0;
}

} // namespace vksmith::runtime
