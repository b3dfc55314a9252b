// Makes a pass of a function.
#pragma once

#include "lowering/Dialects.h"
#include "lowering/Pipeline.h"

#include "mlir/Pass/Pass.h"

namespace vksmith::lowering {

template <typename Op>
class StepPass : public PassWrapper<StepPass<Op>, OperationPass<Op>> {
public:
  StepPass(StringRef argument, StringRef description, std::function<LogicalResult(Op)> step)
      : argument(argument), description(description), step(std::move(step)) {}

  StringRef getName() const override { return argument; }
  StringRef getArgument() const override { return argument; }
  StringRef getDescription() const override { return description; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registerDialects(registry);
  }

  void runOnOperation() override {
    if (failed(step(this->getOperation())))
      this->signalPassFailure();
  }

private:
  StringRef argument, description;
  std::function<LogicalResult(Op)> step;
};

template <typename Op = ModuleOp>
std::unique_ptr<Pass> makePass(StringRef argument, StringRef description,
                               std::type_identity_t<std::function<LogicalResult(Op)>> step) {
  return std::make_unique<StepPass<Op>>(argument, description, std::move(step));
}

/// Every pass of ours that takes no options, for registration.
std::vector<std::function<std::unique_ptr<Pass>()>> devicePasses();
std::vector<std::function<std::unique_ptr<Pass>()>> hostPasses();
std::unique_ptr<Pass> createIsolatePass(const DeviceOptions &options);

} // namespace vksmith::lowering
