// Runs the passes of --transform on a program, and judges each. See docs/transforms.md.
#pragma once

#include "conformance/reference/Refinement.h"
#include "conformance/toolchain/Options.h"
#include "conformance/transform/Rewriter.h"
#include "conformance/verdict/Progress.h"

#include "llvm/ADT/StringMap.h"

namespace vksmith::transform {

class OutsideTool;

/// What is wanted of one program.
struct Job {
  /// Its text, which chooses random passes, and by which a tool knows it in a batch.
  llvm::StringRef text;
  llvm::ArrayRef<std::string> upcoming = {};
  unsigned subgroupSize = 32;
  /// The result is to be compiled, so there is one random pipeline, and not several.
  bool goesOn = false;
  bool countsOps = false, countsPatterns = false, gathersEvidence = false;
};

/// It keeps passes and batches from one program to the next, so the context must outlive it.
class Transformer {
public:
  Transformer(mlir::MLIRContext &context, Progress &progress);
  ~Transformer();

  /// Loads the plugins, and every dialect that mlir-opt has. Refuses passes that do not exist.
  llvm::Error configure(const toolchain::Options &options);
  /// What the options ask for. Empty for random passes.
  llvm::ArrayRef<Rewriter *> rewriters() const { return chosen; }

  /// Unless it fails, `program` becomes the result. The steps that changed it are in the Failure.
  CheckResult check(Program &program, const Job &job);
  /// The same without the reference.
  llvm::Error apply(Program &program, llvm::StringRef text);

private:
  class Run;
  llvm::Expected<Rewriter *> linkedPass(const Step &step);

  mlir::MLIRContext &context;
  Progress &progress;
  toolchain::Options options;
  std::vector<Rewriter *> chosen;
  /// By Step::str. Setting a pass up can cost more than running it.
  llvm::StringMap<std::unique_ptr<Rewriter>> passes;
  std::unique_ptr<OutsideTool> tool;
  bool hasDialects = false;
};

} // namespace vksmith::transform
