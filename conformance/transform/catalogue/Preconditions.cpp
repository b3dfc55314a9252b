#include "conformance/transform/catalogue/Preconditions.h"

#include "conformance/transform/catalogue/Inventory.h"
#include "conformance/transform/catalogue/PassOptions.h"

#include "mlir/Dialect/Affine/Analysis/AffineAnalysis.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::transform {

using namespace mlir;

namespace {

template <typename Op, typename Predicate>
bool holdsForEach(Operation *root, Predicate holds) {
  auto visit = [&](Op op) { return holds(op) ? WalkResult::advance() : WalkResult::interrupt(); };
  return !root->walk(visit).wasInterrupted();
}

bool isAbsent(const Situation &situation, StringRef words) {
  return !situation.inventory.hasAnyOf(words);
}

bool hasOption(const Situation &situation, StringRef option) {
  return isSet(situation.options, option);
}

bool widthsFitIndex(const Situation &situation, StringRef option) {
  auto fits = [&](StringRef text) {
    unsigned width = 0;
    return !llvm::to_integer(text.trim(), width) || width <= situation.indexWidth;
  };
  return llvm::all_of(llvm::split(valueOf(situation.options, option).value_or(""), ','), fits);
}

bool indexFitsWidth(const Situation &situation, StringRef option) {
  constexpr unsigned kDefaultWidth = 32;
  unsigned width = kDefaultWidth;
  llvm::to_integer(valueOf(situation.options, option).value_or(""), width);
  return situation.indexWidth <= width ||
         isAbsent(situation,
                  llvm::formatv("arith.index_cast:i{0} arith.index_castui:i{0}", 2 * width).str());
}

bool blocksAreMultiplesOf(const Situation &situation, StringRef size) {
  int64_t lanes = 1;
  llvm::to_integer(size, lanes);
  auto fills = [&](auto launch) {
    std::optional<int64_t> threads = getConstantIntValue(launch.getBlockSizeX());
    return threads && lanes > 0 && *threads % lanes == 0;
  };
  return holdsForEach<gpu::LaunchOp>(situation.program, fills) &&
         holdsForEach<gpu::LaunchFuncOp>(situation.program, fills);
}

bool affineLoopsAreParallel(const Situation &situation, StringRef) {
  return holdsForEach<affine::AffineForOp>(
      situation.program, [](affine::AffineForOp loop) { return affine::isLoopParallel(loop); });
}

constexpr std::pair<llvm::StringLiteral, Check> kChecks[] = {
    {"absent", isAbsent},
    {"option", hasOption},
    {"widths-fit-index", widthsFitIndex},
    {"index-fits-width", indexFitsWidth},
    {"blocks-of", blocksAreMultiplesOf},
    {"parallel-affine-loops", affineLoopsAreParallel},
};

} // namespace

Check findCheck(StringRef name) {
  for (auto [known, check] : kChecks)
    if (known == name)
      return check;
  return nullptr;
}

} // namespace vksmith::transform
