// A program and a predicate in, a smaller program out. See docs/fuzzing.md.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace mlir {
class ModuleOp;
} // namespace mlir

namespace vksmith::reducer {

struct Options {
  /// Whether a candidate is well-defined and still fails in the same way. Each candidate passes
  /// MLIR's verifier, and none is offered twice.
  std::function<bool(const std::string &programText)> keepsFailure;
  /// Optional. Asked before each candidate; once true, the best program so far is the result.
  std::function<bool()> shouldStop = {};
  /// Optional. Receives each new best program.
  std::function<void(const std::string &programText)> onProgress = {};
  /// The reference runs `program`, and each new best, in this process and within small limits, to
  /// propose constants. Turn it off if the failure is the reference's own crash.
  bool runsReference = true;
};

/// The smallest program found, or the text of `program` itself, which is taken to fail and is left
/// as it is. No MLIR folder or canonicalization runs, since one could erase the bug.
std::string reduce(mlir::ModuleOp program, const Options &options);

/// The same, but it takes away only what surrounds the kernel's ops: the host's prints, optional
/// attributes, and the capabilities, extensions and limits of a target.
std::string tidy(mlir::ModuleOp program, const Options &options);

/// The ops inside gpu.module functions and gpu.launch bodies, less returns and yields.
struct KernelOps {
  std::vector<std::string> names; ///< Sorted, each once.
  size_t count = 0;
};
KernelOps kernelOpsOf(mlir::ModuleOp program);

} // namespace vksmith::reducer
