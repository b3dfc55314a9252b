// Writes the ops of a kernel and of the functions that it calls.
#pragma once

#include "fuzz/generator/CaseConfig.h"
#include "fuzz/generator/Numbers.h"
#include "fuzz/generator/Text.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <algorithm>
#include <map>

namespace vksmith::generator {

class Writer {
public:
  Writer(Dice &dice, const CaseConfig &config) : dice(dice), config(config), functions(1) {}

  /// Each writes one line; see `fill` for the pattern. The first piece that is a value or a memory
  /// must be the op's first operand, since its type is what `Options::avoided` speaks of.
  void emit(std::string_view pattern, Pieces pieces = {});
  Value define(const Type &type, std::string_view pattern, Pieces pieces = {});
  Values defineAll(const Types &types, std::string_view pattern, Pieces pieces = {});
  Memory defineMemory(ElementType element, std::string type, std::string_view pattern,
                      Pieces pieces = {});
  /// For results that have their names already.
  void defineAs(const Piece &results, std::string_view pattern, Pieces pieces);
  /// An op of the form "op a, b : type", whose result has that type.
  Value apply(std::string_view op, const Values &operands, std::string_view flags = {});
  Value convert(std::string_view op, const Value &value, ElementType element);
  Value compare(std::string_view predicate, const Value &left, const Value &right);
  Value select(const Value &condition, const Value &ifTrue, const Value &ifFalse);
  Value reshape(const Value &vector, const Shape &shape);

  /// Defined once, at the top of the function. A vector has it in each lane.
  Value constant(const Type &type, Number number);
  Value index(int64_t number) { return constant(Index, number); }

  /// A name that nothing else has, such as "^bb7" for "^bb".
  std::string freshName(std::string_view prefix) { return fill("$0$1", {prefix, names++}); }
  Value freshValue(const Type &type) { return {freshName("%v"), type}; }
  Values freshValues(const Types &types);

  /// Runs `write` at the top of the kernel, where its results dominate all else.
  void atKernelEntry(llvm::function_ref<void()> write);
  /// The lines that `write` adds, for an op whose header depends on its region.
  std::string captured(llvm::function_ref<void()> write);
  /// Makes a value or a memory of the kernel's entry reach the function being written.
  template <typename T>
  T imported(T thing) {
    for (Function &function : std::span(functions).subspan(1))
      function.imports.emplace(thing.name, Piece(thing).type);
    return thing;
  }

  /// The same for a memory that the calling function can name.
  void passDown(const Memory &memory) {
    functions.back().imports.emplace(memory.name, memory.type);
  }

  struct Function {
    std::string text() const { return entry + body; }
    /// Its parameters, or the arguments of a call.
    std::vector<Piece> withImports(const Values &values) const;

    std::string entry, body;
    std::map<std::string, Value> constants;
    /// Names and types, to become its last parameters.
    std::map<std::string, std::string> imports;
  };
  void beginFunction() { functions.emplace_back(); }
  Function endFunction();

  Dice &dice;
  const CaseConfig &config;
  int opCount = 0;
  /// How many of the ops are ones that the options avoid, or that their profile lacks.
  int avoidedCount = 0;

private:
  Function &current() { return isAtKernelEntry ? functions.front() : functions.back(); }

  std::vector<Function> functions;
  bool isAtKernelEntry = false, isAtEntry = false;
  int names = 0;
};

/// "%a: i32, %b: f32", with `separator` in place of the colon.
template <typename T>
std::vector<std::string> declared(const std::vector<T> &things, std::string_view separator = ":") {
  std::vector<std::string> declarations;
  declarations.reserve(things.size());
  for (const T &thing : things)
    declarations.push_back(fill("$0$1 #0", {thing, separator}));
  return declarations;
}

/// The attribute of an arith.constant, with its type.
std::string typedLiteral(std::span<const Number> numbers, const Type &type);

} // namespace vksmith::generator
