#include "conformance/check/Channel.h"

#include "llvm/Support/Errno.h"

#include <sys/socket.h>

namespace vksmith::check::channel {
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

bool send(int socket, llvm::ArrayRef<std::string> message) {
  std::string bytes;
  auto appendSize = [&](size_t size) {
    bytes.append(reinterpret_cast<const char *>(&size), sizeof size);
  };
  appendSize(message.size());
  for (const std::string &part : message) {
    appendSize(part.size());
    bytes += part;
  }
  for (std::string_view rest = bytes; !rest.empty();) {
    ssize_t sent =
        llvm::sys::RetryAfterSignal(-1, ::send, socket, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent <= 0)
      return false;
    rest.remove_prefix(sent);
  }
  return true;
}

std::optional<std::vector<std::string>> receive(int socket) {
  size_t count = 0;
  if (!receiveExactly(socket, &count, sizeof count))
    return std::nullopt;
  std::vector<std::string> message(count);
  for (std::string &part : message) {
    size_t size = 0;
    if (!receiveExactly(socket, &size, sizeof size))
      return std::nullopt;
    part.resize(size);
    if (!receiveExactly(socket, part.data(), size))
      return std::nullopt;
  }
  return message;
}

} // namespace vksmith::check::channel
