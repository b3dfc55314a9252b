// Whole messages over a socket.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace vksmith::process::channel {

/// Both fail once the other side has gone.
bool send(int socket, llvm::StringRef message);
std::optional<std::string> receive(int socket);

} // namespace vksmith::process::channel
