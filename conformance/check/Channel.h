// The link between a supervisor and its worker.
#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <optional>
#include <string>
#include <vector>

namespace vksmith::check::channel {

/// Descriptors that a worker inherits: its socket, and the memory that holds its Progress.
inline constexpr int kSocket = 3, kProgress = 4;

/// The first part of each request. A reply is JSON: the answer, or a string that says what failed.
inline constexpr const char *kList = "list", *kOpen = "open", *kCheck = "check";

/// A message is a list of byte strings. Both fail once the other side has gone.
bool send(int socket, llvm::ArrayRef<std::string> message);
std::optional<std::vector<std::string>> receive(int socket);

} // namespace vksmith::check::channel
