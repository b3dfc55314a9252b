// A set of enumerators that works at compile time, and grows with its enum.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>

namespace vksmith {

/// `Enum`'s values run from 0 to `Count` - 1.
template <typename Enum, size_t Count>
class EnumSet {
public:
  /// Enumerator n is bit n % 32 of word n / 32.
  using Words = std::array<uint32_t, (Count + 31) / 32>;

  constexpr EnumSet() = default;
  constexpr EnumSet(std::initializer_list<Enum> members) {
    for (Enum member : members)
      set(member);
  }
  template <typename Predicate>
  static constexpr EnumSet where(Predicate holds) {
    EnumSet result;
    for (size_t i = 0; i < Count; ++i)
      result.set(static_cast<Enum>(i), holds(static_cast<Enum>(i)));
    return result;
  }
  static constexpr EnumSet all() {
    return where([](Enum) { return true; });
  }
  /// Missing words count as zero, and bits that stand for no enumerator are dropped.
  static constexpr EnumSet fromWords(std::span<const uint32_t> words) {
    return where([&](Enum member) {
      return wordOf(member) < words.size() && (words[wordOf(member)] & bitOf(member)) != 0;
    });
  }
  constexpr const Words &toWords() const { return words; }

  constexpr bool has(Enum member) const { return (words[wordOf(member)] & bitOf(member)) != 0; }
  constexpr bool hasAll(EnumSet other) const { return other.without(*this).empty(); }
  constexpr bool hasAny(EnumSet other) const { return !(*this & other).empty(); }
  constexpr bool empty() const { return *this == EnumSet(); }
  constexpr bool operator==(const EnumSet &) const = default;

  constexpr void set(Enum member, bool present = true) {
    uint32_t &word = words[wordOf(member)];
    word = present ? word | bitOf(member) : word & ~bitOf(member);
  }
  constexpr EnumSet operator|(EnumSet other) const {
    for (size_t i = 0; i < words.size(); ++i)
      other.words[i] |= words[i];
    return other;
  }
  constexpr EnumSet operator&(EnumSet other) const { return without(without(other)); }
  constexpr EnumSet without(EnumSet other) const {
    for (size_t i = 0; i < words.size(); ++i)
      other.words[i] = words[i] & ~other.words[i];
    return other;
  }

  /// In the enum's order.
  template <typename Visit>
  constexpr void forEach(Visit visit) const {
    for (size_t i = 0; i < Count; ++i)
      if (has(static_cast<Enum>(i)))
        visit(static_cast<Enum>(i));
  }

private:
  static constexpr size_t wordOf(Enum member) { return static_cast<size_t>(member) / 32; }
  static constexpr uint32_t bitOf(Enum member) { return 1U << static_cast<size_t>(member) % 32; }

  Words words = {};
};

} // namespace vksmith
