// Values as bytes, between two processes of one build. Unlike JSON, its strings hold any bytes.
//
// A struct travels if it has `fieldsOf`, which ties its members, or if it is plain numbers. An enum
// needs `countOf`, so that a process whose memory is damaged cannot send an enumerator that is
// none.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <cstring>
#include <optional>
#include <string>
#include <tuple>
#include <variant>

namespace vksmith::wire {
namespace detail {

template <typename T, template <typename...> class Template>
inline constexpr bool kIs = false;
template <template <typename...> class Template, typename... Arguments>
inline constexpr bool kIs<Template<Arguments...>, Template> = true;

template <typename T>
concept Record = requires(T &value) { fieldsOf(value); };
template <typename T>
concept Container = requires(T &value) { value.clear(); };

template <typename T>
struct ElementOf {
  using Type = typename T::value_type;
};
template <typename T>
  requires requires { typename T::mapped_type; }
struct ElementOf<T> {
  using Type = std::pair<typename T::key_type, typename T::mapped_type>;
};

template <typename T>
void write(std::string &out, const T &value) {
  if constexpr (Record<T>) {
    write(out, fieldsOf(const_cast<T &>(value)));
  } else if constexpr (kIs<T, std::tuple> || kIs<T, std::pair>) {
    std::apply([&](const auto &...fields) { (write(out, fields), ...); }, value);
  } else if constexpr (kIs<T, std::variant>) {
    write(out, value.index());
    std::visit([&](const auto &held) { write(out, held); }, value);
  } else if constexpr (kIs<T, std::optional>) {
    write(out, value.has_value());
    if (value)
      write(out, *value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    write(out, value.size());
    out += value;
  } else if constexpr (Container<T>) {
    write(out, value.size());
    for (const auto &element : value)
      write(out, element);
  } else {
    static_assert(std::is_trivially_copyable_v<T>, "it needs fieldsOf");
    out.append(reinterpret_cast<const char *>(&value), sizeof value);
  }
}

template <typename T>
bool read(llvm::StringRef &in, T &value) {
  if constexpr (Record<T>) {
    auto fields = fieldsOf(value);
    return read(in, fields);
  } else if constexpr (kIs<T, std::tuple> || kIs<T, std::pair>) {
    return std::apply([&](auto &...fields) { return (read(in, fields) && ...); }, value);
  } else if constexpr (kIs<T, std::variant>) {
    size_t index = 0;
    return read(in, index) && [&]<size_t... Each>(std::index_sequence<Each...>) {
      return ((index == Each && read(in, value.template emplace<Each>())) || ...);
    }(std::make_index_sequence<std::variant_size_v<T>>());
  } else if constexpr (kIs<T, std::optional>) {
    bool isThere = false;
    return read(in, isThere) && (!isThere || read(in, *(value = typename T::value_type())));
  } else if constexpr (Container<T>) {
    size_t size = 0;
    if (!read(in, size) || size > in.size())
      return false;
    if constexpr (std::is_same_v<T, std::string>) {
      value = in.take_front(size);
      in = in.drop_front(size);
    } else {
      for (value.clear(); size != 0; --size) {
        typename ElementOf<T>::Type element = {};
        if (!read(in, element))
          return false;
        value.insert(value.end(), std::move(element));
      }
    }
    return true;
  } else if constexpr (std::is_same_v<T, bool>) {
    uint8_t byte = 0;
    bool isThere = read(in, byte);
    value = byte != 0;
    return isThere;
  } else {
    if (in.size() < sizeof value)
      return false;
    std::memcpy(static_cast<void *>(&value), in.data(), sizeof value);
    in = in.drop_front(sizeof value);
    if constexpr (std::is_enum_v<T>)
      return static_cast<size_t>(value) < countOf(value);
    return true;
  }
}

} // namespace detail

template <typename T>
std::string encode(const T &value) {
  std::string bytes;
  detail::write(bytes, value);
  return bytes;
}

/// Empty unless the bytes are one whole value.
template <typename T>
std::optional<T> decode(llvm::StringRef bytes) {
  T value = {};
  if (detail::read(bytes, value) && bytes.empty())
    return value;
  return std::nullopt;
}

} // namespace vksmith::wire
