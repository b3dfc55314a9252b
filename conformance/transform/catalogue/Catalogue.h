// What is known of upstream's passes: when each applies, its options, how far it may approximate
// and what it assumes. See docs/passes.md.
#pragma once

#include "conformance/reference/Refinement.h"

#include "mlir/IR/BuiltinOps.h"

#include <random>

namespace vksmith::transform {

/// One pass with its options, as "name{a=1 b=2}", that suits the ops now in `program`.
/// Deterministic in `random` on any standard library. Empty if none suits.
std::string drawPass(mlir::ModuleOp program, std::mt19937_64 &random, unsigned indexWidth);

/// The stated bounds, by op name, if this pass approximates. `options` is what stands between the
/// braces.
std::map<std::string, reference::Approximation, std::less<>>
approximationsOf(llvm::StringRef pass, llvm::StringRef options);

/// Why `program` breaks a documented precondition of the pass. Empty if it does not, or if the pass
/// is not in the catalogue.
std::string brokenPrecondition(llvm::StringRef pass, llvm::StringRef options,
                               mlir::ModuleOp program, unsigned indexWidth);

/// Those that may be drawn, which leaves out the test passes if this MLIR has none.
std::vector<std::string> cataloguedPasses();

/// How often it is drawn. 0 for a pass that never is.
uint64_t weightOf(llvm::StringRef pass);

} // namespace vksmith::transform
