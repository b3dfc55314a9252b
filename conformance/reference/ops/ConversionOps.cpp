// What conversions leave between our dialects and others: casts, and calls to the C library.
#include "conformance/reference/ops/ControlFlow.h"

namespace vksmith::reference {
namespace {

/// Follows a chain of casts back to values of the types that `op` gives.
std::optional<ValueRange> roundTripOf(UnrealizedConversionCastOp op) {
  for (UnrealizedConversionCastOp link = op;;) {
    ValueRange inputs = link.getInputs();
    if (inputs.getTypes() == op.getResultTypes())
      return inputs;
    link = inputs.empty() ? nullptr : inputs[0].getDefiningOp<UnrealizedConversionCastOp>();
    if (!link || !llvm::equal(link.getResults(), inputs))
      return std::nullopt;
  }
}

/// Such a cast has no meaning of its own, but one that undoes others gives back their input.
void unrealizedCast(Translator &t, UnrealizedConversionCastOp op) {
  if (std::optional<ValueRange> original = roundTripOf(op))
    return t.bind(op.getResults(), t.regs(*original));
  if (!llvm::all_of(op->getUsers(), llvm::IsaPred<UnrealizedConversionCastOp>))
    t.unsupported("has no meaning, as no other cast undoes it");
}

} // namespace

std::optional<Reg> callMathLibrary(Translator &t, StringRef name, ValueRange arguments) {
  constexpr StringRef kFunctions[] = {
      "acos", "acosh", "asin", "asinh", "atan",  "atan2", "atanh", "cbrt",      "ceil",
      "cos",  "cosh",  "erf",  "erfc",  "exp",   "exp2",  "expm1", "fabs",      "floor",
      "fma",  "log",   "log2", "log10", "log1p", "pow",   "round", "roundeven", "rsqrt",
      "sin",  "sinh",  "sqrt", "tan",   "tanh",  "trunc"};
  if (arguments.empty() || !llvm::all_equal(arguments.getTypes()))
    return std::nullopt;
  Type type = arguments[0].getType();
  if (!(type.isF64() || (type.isF32() && name.consume_back("f"))) ||
      !llvm::is_contained(kFunctions, name))
    return std::nullopt;
  StringRef op = name == "fabs" ? "absf" : name == "pow" ? "powf" : name;
  return applyFloatFunction(t, ("math." + op).str(), t.regs(arguments), t.scalarOf(type), 0);
}

void addConversionOps(Handlers &handlers) { handlers.add(unrealizedCast); }

} // namespace vksmith::reference
