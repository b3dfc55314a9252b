// One launch of a kernel, or call of a host function, on made-up inputs.
#pragma once

#include "conformance/input/SyntheticData.h"
#include "conformance/input/SyntheticMain.h"

namespace vksmith::input {

struct Recipe {
  /// What each integer argument gets, since most are sizes.
  int64_t integers = 0;
  int64_t dynamicSize = 0;
  DataStyle style = DataStyle::Varied;
  /// The most that DataStyle::Small gives.
  uint64_t small = 1;
};

struct SyntheticCall {
  mlir::FunctionOpInterface callee;
  /// None for a host function.
  std::optional<LaunchSize> size;
  Recipe recipe;

  /// Puts it at the end of @main, in the callee's program or a copy, and the inputs in globals.
  llvm::Error appendTo(mlir::ModuleOp program, const InputOptions &options,
                       std::map<uint32_t, ArrayType> &exported) const;
};

/// The shape that a user's array gives an argument: its own, or else that of the first argument of
/// the same declared shape that has one. Empty if there is none.
llvm::ArrayRef<int64_t> shapeGivenTo(mlir::FunctionOpInterface callee, unsigned position,
                                     const InputOptions &options);

/// Whether an argument of this type gets Recipe::integers.
inline bool mayBeSize(mlir::Type type) { return type.isIntOrIndex() && !type.isInteger(1); }

} // namespace vksmith::input
