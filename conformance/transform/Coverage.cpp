#include "conformance/transform/Coverage.h"

#include "conformance/input/Parsing.h"
#include "conformance/transform/PatternWatcher.h"
#include "lowering/SupportTable.h"

#include "mlir/IR/PatternMatch.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::transform {
namespace {

using namespace mlir;

constexpr StringLiteral kPassMark = "#pass ";
constexpr const char *kOutcomeNames[] = {"judged", "untouched", "declined", "unjudged"};

bool isSupported(OperationName op) {
  const lowering::SupportRow *row = lowering::findSupport(op.getStringRef());
  return row && row->place != lowering::Place::Nowhere;
}

std::string describePasses(const std::map<std::string, uint64_t> &executed) {
  std::map<StringRef, std::string> byPass;
  for (const auto &[key, count] : executed) {
    if (StringRef entry = key; entry.consume_front(kPassMark)) {
      auto [pass, outcome] = entry.split(' ');
      byPass[pass] += llvm::formatv("{0} {1} {2}", byPass[pass].empty() ? "" : ",", count, outcome);
    }
  }
  std::string text;
  for (const auto &[pass, outcomes] : byPass)
    text += llvm::formatv("pass {0}:{1}\n", pass, outcomes);
  return text;
}

} // namespace

std::set<std::string> canonicalizationPatterns() {
  std::unique_ptr<MLIRContext> context = input::createContext();
  context->loadAllAvailableDialects();
  RewritePatternSet patterns(context.get());
  for (Dialect *dialect : context->getLoadedDialects())
    dialect->getCanonicalizationPatterns(patterns);
  for (RegisteredOperationName op : context->getRegisteredOperations())
    op.getCanonicalizationPatterns(patterns, context.get());
  std::set<std::string> keys;
  for (const std::unique_ptr<RewritePattern> &pattern : patterns.getNativePatterns())
    if (std::optional<OperationName> root = pattern->getRootKind(); root && isSupported(*root))
      keys.insert(
          coverageKeyOf(patternName(pattern->getDebugName(), root->getStringRef(), "canonicalize"),
                        root->getStringRef()));
  return keys;
}

std::string coverageKeyOf(StringRef pass, PassOutcome outcome) {
  return (kPassMark + pass + " " + kOutcomeNames[static_cast<size_t>(outcome)]).str();
}

std::string coverageKeyOf(StringRef pattern, StringRef op) {
  return (kPatternMark + op + " " + pattern).str();
}

std::string describeCoverage(const std::map<std::string, uint64_t> &executed) {
  std::string text = describePasses(executed), holes;
  for (const auto &[key, count] : executed)
    if (StringRef entry = key; count != 0 && entry.consume_front(kPatternMark))
      text += llvm::formatv("{0,9} fired: {1}\n", count, entry);
  std::set<std::string> registered = canonicalizationPatterns();
  size_t fired = 0;
  for (const std::string &key : registered) {
    if (auto found = executed.find(key); found != executed.end() && found->second != 0)
      ++fired;
    else
      holes += "never fired: " + key.substr(kPatternMark.size()) + "\n";
  }
  return llvm::formatv("{0}{1} of {2} canonicalization patterns fired ({3:P1})\n{4}", text, fired,
                       registered.size(),
                       static_cast<double>(fired) / static_cast<double>(registered.size()), holes);
}

} // namespace vksmith::transform
