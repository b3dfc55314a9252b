// Filling in lines of MLIR.
#pragma once

#include "fuzz/generator/Values.h"

#include <concepts>
#include <optional>
#include <string_view>

namespace vksmith::generator {

/// Something to put in a pattern. A list is written with commas.
struct Piece {
  Piece(std::string text) : text(std::move(text)) {}
  Piece(std::string_view text) : text(text) {}
  Piece(const char *text) : text(text) {}
  Piece(std::integral auto number) : text(std::to_string(number)) {}
  Piece(ElementType element) : text(nameOf(element)) {}
  Piece(const Type &type) : text(type.name()) {}
  Piece(const Value &value) : text(value.name), type(value.type.name()), element(value.element()) {}
  Piece(const Memory &memory) : text(memory.name), type(memory.type), element(memory.element) {}
  template <typename T>
  Piece(const std::vector<T> &items) {
    const char *separator = "";
    for (const T &thing : items) {
      const Piece &item = thing;
      text += separator + item.text;
      type += separator + item.type;
      element = element ? element : item.element;
      separator = ", ";
    }
  }

  std::string text, type;
  std::optional<ElementType> element;
};
using Pieces = std::initializer_list<Piece>;

/// "$2" stands for the third piece, "#2" for its type, and "#r" for `resultType`. Unlike with
/// llvm::formatv, the pieces are evaluated in order, and MLIR's braces need no escape.
std::string fill(std::string_view pattern, Pieces pieces, std::string_view resultType = {});

/// `pattern` filled with one list, or nothing if the list is empty.
template <typename T>
std::string ifAny(std::string_view pattern, const std::vector<T> &items) {
  return items.empty() ? "" : fill(pattern, {items});
}

/// Indents each line by the braces that are open before it.
std::string indented(std::string_view lines);

} // namespace vksmith::generator
