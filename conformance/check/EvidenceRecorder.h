// Watches one check, and keeps what a report needs.
#pragma once

#include "conformance/toolchain/Compile.h"

namespace vksmith::check {

class EvidenceRecorder : public toolchain::CompileObserver {
public:
  EvidenceRecorder(mlir::ModuleOp program, const toolchain::Toolchain &toolchain,
                   const toolchain::Compilation &compilation, Evidence &evidence);

  void beforePass(llvm::StringRef pass, mlir::Operation *root) override;
  void afterPass(llvm::StringRef pass, mlir::Operation *root) override;
  void beforePattern(llvm::StringRef pattern, mlir::Operation *op) override;
  void beforeValidation(llvm::ArrayRef<uint32_t> spirv) override;
  void beforeLaunch(const reference::Launch &launch, const toolchain::CompiledKernel &kernel);
  void afterRun(const reference::Outcome &outcome);

private:
  void writeReproducer(const reference::Difference *difference);
  void writeLaunch(llvm::ArrayRef<reference::Difference> differences);

  mlir::ModuleOp program;
  const toolchain::Toolchain &toolchain;
  const toolchain::Compilation &compilation;
  Evidence &evidence;
  /// By the line and column, and the name, of an op that the running pass began with.
  using OpKey = std::tuple<unsigned, unsigned, std::string>;
  struct WatchedOp {
    Place place;
    llvm::SmallVector<mlir::Type> types;
    /// If the op goes, this is the one that succeeded.
    std::string lastTried = {};
  };
  static OpKey keyOf(mlir::Operation *op);
  std::map<OpKey, WatchedOp> watched;
  /// The last launch, with its buffers as they were before it.
  reference::Launch lastLaunch;
  toolchain::CompiledKernel lastKernel;
};

} // namespace vksmith::check
