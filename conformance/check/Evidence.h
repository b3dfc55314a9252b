// Watches one check, and keeps what a report needs.
#pragma once

#include "conformance/check/Compiler.h"
#include "conformance/reference/Reference.h"

namespace vksmith::check {

class Evidence : public CompileObserver {
public:
  Evidence(mlir::ModuleOp program, const Compilation &compilation);

  void beforePass(llvm::StringRef pass, mlir::Operation *root) override;
  void afterPass(llvm::StringRef pass, mlir::Operation *root) override;
  void beforePattern(llvm::StringRef pattern, mlir::Operation *op) override;
  void beforeValidation(llvm::ArrayRef<uint32_t> spirv) override;
  void beforeLaunch(const reference::Launch &launch, const CompiledKernel &kernel);
  void afterRun(const reference::Outcome &outcome);

  /// Under the names in `evidence`.
  std::map<std::string, std::string> texts;

private:
  void writeReproducer(const reference::Difference *difference);
  void writeAmberScript(llvm::ArrayRef<reference::Difference> differences);

  mlir::ModuleOp program;
  const Compilation &compilation;
  /// The last launch, with its buffers as they were before it.
  reference::Launch lastLaunch;
  CompiledKernel lastKernel;
};

} // namespace vksmith::check
