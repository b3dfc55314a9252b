#include "conformance/process/Channel.h"

#include "llvm/Support/Errno.h"

#include <sys/socket.h>

namespace vksmith::process::channel {
namespace {

bool receiveExactly(int socket, void *to, size_t size) {
  for (auto *next = static_cast<char *>(to); size != 0;) {
    ssize_t got = llvm::sys::RetryAfterSignal(-1, recv, socket, next, size, 0);
    if (got <= 0)
      return false;
    next += got;
    size -= got;
  }
  return true;
}

} // namespace

bool send(int socket, llvm::StringRef message) {
  size_t size = message.size();
  std::string bytes =
      std::string(reinterpret_cast<const char *>(&size), sizeof size).append(message);
  for (std::string_view rest = bytes; !rest.empty();) {
    ssize_t sent =
        llvm::sys::RetryAfterSignal(-1, ::send, socket, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent <= 0)
      return false;
    rest.remove_prefix(sent);
  }
  return true;
}

std::optional<std::string> receive(int socket) {
  size_t size = 0;
  if (!receiveExactly(socket, &size, sizeof size))
    return std::nullopt;
  std::string message(size, '\0');
  if (!receiveExactly(socket, message.data(), size))
    return std::nullopt;
  return message;
}

} // namespace vksmith::process::channel
