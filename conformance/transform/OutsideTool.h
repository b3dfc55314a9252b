// --transform-command=COMMAND
#pragma once

#include "conformance/transform/Rewriter.h"
#include "conformance/verdict/Progress.h"

#include "llvm/ADT/StringMap.h"

namespace vksmith::transform {

/// The most cases that one process of the tool is given.
inline constexpr size_t kMostCasesInBatch = 64;

class OutsideTool : public Rewriter {
public:
  OutsideTool(std::string command, Progress &progress)
      : Rewriter({}), shellCommand(std::move(command)), progress(progress) {}

  /// Says that the next program has this text, and which will follow it. With an empty text, it is
  /// given to the tool alone.
  void expect(llvm::StringRef text, llvm::ArrayRef<std::string> later);
  llvm::Error apply(Program &program) override;
  std::string command() const override;

  const std::string shellCommand;

private:
  /// Keeps the results in `ready`, unless the tool fails on the batch.
  bool runBatch(mlir::ModuleOp first);
  llvm::Expected<Program> run(mlir::ModuleOp program, const std::string &command) const;

  Progress &progress;
  llvm::StringRef current;
  llvm::ArrayRef<std::string> upcoming;
  /// By the text of their sources.
  llvm::StringMap<Program> ready;
  /// One case that the tool refuses spoils its batch, so this follows how often that happens.
  size_t batchSize = kMostCasesInBatch;
};

} // namespace vksmith::transform
