#include "conformance/transform/Difference.h"

#include "mlir/IR/AsmState.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <map>

namespace vksmith::transform {
namespace {

using namespace mlir;

/// What an op is, apart from its operands and regions.
llvm::hash_code kindOf(Operation *op) {
  return llvm::hash_combine(op->getName(), op->getAttrDictionary(),
                            llvm::hash_combine_range(op->getResultTypes()));
}

/// With what its operands are, so that an op whose operand was replaced counts as changed.
size_t descriptionOf(Operation *op) {
  llvm::hash_code hash = kindOf(op);
  for (Value operand : op->getOperands()) {
    auto result = dyn_cast<OpResult>(operand);
    hash = result ? llvm::hash_combine(hash, kindOf(result.getOwner()), result.getResultNumber())
                  : llvm::hash_combine(hash, cast<BlockArgument>(operand).getArgNumber());
  }
  return hash;
}

std::string describeOnlyIn(ModuleOp program, ModuleOp other) {
  std::map<size_t, unsigned> spare;
  other.getBodyRegion().walk([&](Operation *op) { ++spare[descriptionOf(op)]; });
  DenseSet<Operation *> shown;
  program.getBodyRegion().walk([&](Operation *op) {
    if (unsigned &twins = spare[descriptionOf(op)]; twins != 0) {
      --twins;
      return;
    }
    bool endsRegion =
        op->hasTrait<OpTrait::IsTerminator>() && !isa<FunctionOpInterface>(op->getParentOp());
    shown.insert(endsRegion ? op->getParentOp() : op);
    for (Value operand : op->getOperands())
      shown.insert(operand.getDefiningOp());
  });
  std::string text;
  llvm::raw_string_ostream stream(text);
  AsmState names(program);
  program.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!shown.contains(op))
      return WalkResult::advance();
    op->print(stream, names);
    stream << '\n';
    return WalkResult::skip();
  });
  return text;
}

} // namespace

std::pair<std::string, std::string> describeDifference(ModuleOp before, ModuleOp after) {
  return {describeOnlyIn(before, after), describeOnlyIn(after, before)};
}

} // namespace vksmith::transform
