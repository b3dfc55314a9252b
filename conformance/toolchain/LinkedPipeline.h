// A toolchain whose passes run in this process, where each pass and pattern can be watched.
#pragma once

#include "conformance/toolchain/Toolchain.h"
#include "lowering/Pipeline.h"

namespace mlir {
class PassManager;
} // namespace mlir

namespace vksmith::toolchain {

class LinkedPipeline : public Toolchain {
public:
  llvm::Error lower(mlir::ModuleOp program, const Compilation &compilation) const final;
  Culprit findCulprit(const Clues &clues) const override;

private:
  virtual void addPasses(mlir::PassManager &passes,
                         const lowering::DeviceOptions &options) const = 0;
  /// Whether a pass gave up, where it does not say so as lowering::emitRefusal does. Otherwise it
  /// is at fault. `program` is as the pass left it.
  virtual bool isRefusal(mlir::ModuleOp program, const Failure &error) const = 0;
};

} // namespace vksmith::toolchain
