#include "conformance/verdict/Status.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith {

std::optional<Status> statusNamed(llvm::StringRef name) {
  for (auto [index, known] : llvm::enumerate(kStatusNames))
    if (name.equals_insensitive(known))
      return static_cast<Status>(index);
  return std::nullopt;
}

} // namespace vksmith
