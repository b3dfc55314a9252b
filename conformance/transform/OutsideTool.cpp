#include "conformance/transform/OutsideTool.h"

#include "conformance/input/Parsing.h"
#include "conformance/toolchain/OptTool.h"
#include "conformance/toolchain/ToolExit.h"
#include "conformance/transform/Batch.h"
#include "conformance/transform/Judge.h"

#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"

namespace vksmith::transform {

using namespace mlir;

void OutsideTool::expect(StringRef text, ArrayRef<std::string> later) {
  current = text;
  upcoming = later;
}

std::string OutsideTool::command() const { return toolchain::asRunLine(shellCommand); }

llvm::Expected<Program> OutsideTool::run(ModuleOp program, const std::string &command) const {
  ++progress.steps;
  llvm::Expected<CommandOutcome> outcome =
      runCommand(command, input::printedToParse(program), ".mlir", progress.scratchFolder.str());
  if (!outcome)
    return outcome.takeError();
  if (llvm::Error error = toolchain::judgeExit(*outcome, "the tool", Stage::Transform))
    return error;
  if (StringRef(outcome->output).trim().empty())
    return conclude(Verdict::BadInput, "the tool of --transform-command printed no program");
  input::FirstError error(program.getContext());
  Program parsed = parseSourceString<ModuleOp>(
      outcome->output, ParserConfig(program.getContext(), /*verifyAfterParse=*/false), "output");
  if (!parsed)
    return conclude(Verdict::Unsupported,
                    "the tool printed what this version cannot read: " + error.failure.describe());
  return parsed;
}

bool OutsideTool::runBatch(ModuleOp first) {
  std::vector<Program> owned;
  SmallVector<ModuleOp> programs = {first};
  SmallVector<StringRef> texts = {current};
  for (StringRef text : upcoming.take_front(batchSize - 1)) {
    if (std::optional<Program> parsed =
            llvm::expectedToOptional(input::parseProgram(*first.getContext(), "", text))) {
      programs.push_back(*owned.emplace_back(std::move(*parsed)));
      texts.push_back(text);
    }
  }
  std::optional<Program> result = llvm::expectedToOptional(run(*merge(programs), shellCommand));
  if (!result || llvm::errorToBool(requireValid(**result)))
    return false;
  ready.clear();
  for (auto [text, part] : llvm::zip(texts, split(**result, programs)))
    ready[text] = std::move(part);
  return true;
}

llvm::Error OutsideTool::apply(Program &program) {
  if (!current.empty() && !ready.contains(current)) {
    bool hasRun = batchSize > 1 && !upcoming.empty() && runBatch(*program);
    batchSize = hasRun || batchSize == 1 ? std::min(batchSize * 2, kMostCasesInBatch)
                                         : std::max<size_t>(batchSize / 4, 1);
  }
  if (auto found = ready.find(current); found != ready.end()) {
    program = std::move(found->second);
    ready.erase(found);
    return llvm::Error::success();
  }
  llvm::Expected<Program> result = run(*program, shellCommand);
  if (result) {
    program = std::move(*result);
    return llvm::Error::success();
  }
  // An opt tool reports IR that a pass has left invalid just as it does a pass that declines.
  CheckResult refusal = resultOf(result.takeError());
  std::optional<Program> unverified;
  if (refusal.verdict == Verdict::Unsupported)
    unverified = llvm::expectedToOptional(
        run(*program, shellCommand + " --verify-each=false --mlir-print-op-generic"));
  if (!unverified || !llvm::errorToBool(requireValid(**unverified)))
    return conclude(std::move(refusal));
  program = std::move(*unverified);
  return llvm::Error::success();
}

} // namespace vksmith::transform
