// The runtime's error type. It cannot use LLVM's, since it links no LLVM.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>

namespace vksmith::runtime {

struct Error {
  enum class Kind : uint8_t {
    BadInput,    ///< The caller's module or arguments are malformed.
    NoDevice,    ///< No usable device, or none that matches.
    Unsupported, ///< The device lacks a feature, or a limit is passed.
    DeviceLost,
    CorruptPrints,
    Driver, ///< Any other failed Vulkan call.
    AssertionFailed,
  };
  Kind kind;
  std::string message;
};

template <typename T>
class [[nodiscard]] Result {
public:
  Result(T value) : state(std::move(value)) {}
  Result(Error error) : state(std::move(error)) {}

  explicit operator bool() const { return state.index() == 0; }
  T &operator*() { return std::get<0>(state); }
  T *operator->() { return &**this; }
  const Error &error() const { return std::get<1>(state); }

private:
  std::variant<T, Error> state;
};

/// Empty on success.
using MaybeError = std::optional<Error>;

} // namespace vksmith::runtime
