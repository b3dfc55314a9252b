// The elementwise ops of a chain, and what each gives. The generator computes this only to choose
// flags and inputs that keep a chain defined. Results are judged by the reference alone.
#pragma once

#include "fuzz/generator/Numbers.h"

namespace vksmith::generator {

/// One lane of a value, under one choice of inputs.
struct Sample {
  /// From best to worst.
  enum State : uint8_t {
    Known,
    Near, ///< A float of moderate size, which fastmath flags may move a little.
    Unknown,
    Poison,
    Undefined,
  };
  Number number = 0;
  State state = Known;
};

struct ChainOp;

/// An op with all that it takes to write it, but for its operands.
struct OpUse {
  /// What follows the operands, with a space before it.
  std::string flagText() const;

  const ChainOp *op = nullptr;
  /// Of the first operand that is no condition, and of the result.
  ElementType from = I32, to = I32;
  /// A predicate or a rounding mode.
  std::string_view detail = {};
  std::string_view fastMath = {};
  bool noSignedWrap = false, noUnsignedWrap = false, isExact = false;
  /// Of an op with two results.
  int result = 0;
};

struct OpCall;

struct ChainOp {
  enum class Form : uint8_t {
    Unary,
    Binary,
    Shift,
    Power,
    Ternary,
    Compare,
    Test,
    Select,
    Extended,
    Extend,
    Truncate,
    IndexCast,
    Bitcast,
    ToFloat,
    ToInteger,
  };
  enum class Flags : uint8_t { None, Overflow, Exact, FastMath };

  bool isCast() const { return form >= Form::Extend; }
  bool isOfIndexDialect() const { return name.starts_with("index."); }

  std::string_view name;
  Form form;
  /// As in `OpUse::from`.
  ElementTypeSet types;
  Flags flags;
  Sample (*evaluate)(const OpCall &);
};

std::span<const ChainOp> chainOps();
const ChainOp &chainOpNamed(std::string_view name);

Sample evaluate(const OpUse &use, std::span<const Sample> operands, unsigned indexWidth);

} // namespace vksmith::generator
