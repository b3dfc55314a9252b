// Named shapes of code and launch forms. See Constructs.def.
#pragma once

#include "target/EnumSet.h"

#include <string_view>

namespace vksmith {

enum class Construct : uint8_t {
#define VKSMITH_CONSTRUCT(enumerator, name, description) enumerator,
#include "conformance/profile/Constructs.def"
};

struct ConstructInfo {
  Construct construct;
  std::string_view name, description;
};

/// By `Construct`.
inline constexpr auto kConstructTable = std::to_array<ConstructInfo>({
#define VKSMITH_CONSTRUCT(enumerator, name, description) {Construct::enumerator, name, description},
#include "conformance/profile/Constructs.def"
});

using ConstructSet = EnumSet<Construct, kConstructTable.size()>;

constexpr std::string_view nameOf(Construct construct) {
  return kConstructTable[static_cast<size_t>(construct)].name;
}

} // namespace vksmith
