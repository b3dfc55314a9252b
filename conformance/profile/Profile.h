// What a generated program may hold, as plain data.
#pragma once

namespace vksmith {

struct Profile {
  /// Keep to programs that stock MLIR's pipeline accepts.
  bool isStock = false;

  bool operator==(const Profile &) const = default;
};

/// All that vksmith's own lowering supports.
const Profile &fullProfile();
/// What upstream's pipeline takes in MLIR 22.
const Profile &stock22Profile();

} // namespace vksmith
