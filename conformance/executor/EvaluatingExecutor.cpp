#include "conformance/executor/Executor.h"

#include "runtime/Reflection.h"

namespace vksmith::executor {
namespace {

class EvaluatingExecutor : public Executor {
public:
  EvaluatingExecutor(unsigned subgroupSize, uint64_t instructionBudget,
                     spirv_eval::Liberties liberties, bool keepsValues)
      : subgroupSize(subgroupSize), instructionBudget(instructionBudget), liberties(liberties),
        keepsValues(keepsValues) {}

  llvm::Expected<std::vector<runtime::PrintRecord>> launch(const runtime::Launch &launch,
                                                           Evidence &evidence) override {
    using Outcome = spirv_eval::Evaluation::Status;
    runtime::Result<runtime::ShaderInfo> shader = runtime::reflect(launch.spirv, launch.entryPoint);
    unsigned lanes = shader ? shader->subgroupSize.value_or(subgroupSize) : subgroupSize;
    spirv_eval::Evaluation evaluation = spirv_eval::evaluate(
        launch, lanes, instructionBudget, liberties, keepsValues ? &evidence.values : nullptr);
    switch (evaluation.status) {
    case Outcome::Unsupported:
      return vksmith::conclude({Verdict::Unsupported, evaluation.failure});
    case Outcome::Undefined:
      // A module that leaves the result to luck has failed, whatever this one evaluation gives.
      return vksmith::conclude({Verdict::Mismatch, evaluation.failure});
    case Outcome::Finished:
      break;
    }
    evidence.unorderedRead = evaluation.unsynchronizedRead.value_or(evidence.unorderedRead);
    evidence.floatLiberty = evaluation.firstLiberty.value_or(evidence.floatLiberty);
    return evaluation.prints;
  }

private:
  unsigned subgroupSize;
  uint64_t instructionBudget;
  spirv_eval::Liberties liberties;
  bool keepsValues;
};

} // namespace

std::unique_ptr<Executor> onSpirvEvaluator(const Target &device, uint64_t stepBudget,
                                           spirv_eval::Liberties liberties, bool keepsValues) {
  // An op may take dozens of instructions.
  constexpr uint64_t kInstructionsPerStep = 64, kMaxInstructions = 500'000'000;
  return std::make_unique<EvaluatingExecutor>(
      device.subgroupSize,
      std::min(stepBudget, kMaxInstructions / kInstructionsPerStep) * kInstructionsPerStep,
      liberties, keepsValues);
}

} // namespace vksmith::executor
