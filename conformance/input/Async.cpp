#include "conformance/input/Async.h"

#include "conformance/input/Parsing.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Async/IR/Async.h"
#include "mlir/IR/PatternMatch.h"

namespace vksmith::input {

using namespace mlir;

namespace {

/// Stands for a token or a group, either of which may pass through loops and calls.
Value createDone(IRRewriter &rewriter, Location location) {
  return arith::ConstantIntOp::create(rewriter, location, 1, 1);
}

LogicalResult serialize(IRRewriter &rewriter, Operation *op) {
  rewriter.setInsertionPoint(op);
  if (auto execute = dyn_cast<async::ExecuteOp>(op)) {
    Operation *yield = execute.getBody()->getTerminator();
    rewriter.inlineBlockBefore(execute.getBody(), op, execute.getBodyOperands());
    SmallVector<Value> results = {createDone(rewriter, op->getLoc())};
    llvm::append_range(results, yield->getOperands());
    rewriter.eraseOp(yield);
    rewriter.replaceOp(op, results);
  } else if (isa<async::AwaitOp>(op)) {
    rewriter.replaceOp(op, op->getOperands().take_front(op->getNumResults()));
  } else if (isa<async::CreateGroupOp>(op)) {
    rewriter.replaceOp(op, createDone(rewriter, op->getLoc()));
  } else if (isa<async::AddToGroupOp, async::AwaitAllOp>(op) && op->use_empty()) {
    rewriter.eraseOp(op);
  } else {
    return failure();
  }
  return success();
}

} // namespace

llvm::Expected<bool> serializeAsync(ModuleOp program) {
  SmallVector<Operation *> ops;
  program.walk([&](Operation *op) {
    if (isa_and_present<async::AsyncDialect>(op->getDialect()) && !isa<async::YieldOp>(op))
      ops.push_back(op);
  });
  if (ops.empty())
    return false;
  program.getContext()->loadDialect<arith::ArithDialect>();
  IRRewriter rewriter(program);
  for (Operation *op : ops)
    if (failed(serialize(rewriter, op)))
      return conclude(Verdict::Unsupported, placeOf(op->getLoc()),
                      "of the async dialect, only execute, await and groups are supported, not " +
                          op->getName().getStringRef());
  AttrTypeReplacer types;
  types.addReplacement([&](Type type) -> std::optional<Type> {
    if (auto value = dyn_cast<async::ValueType>(type))
      return value.getValueType();
    if (isa<async::TokenType, async::GroupType>(type))
      return rewriter.getI1Type();
    return std::nullopt;
  });
  types.recursivelyReplaceElementsIn(program, /*replaceAttrs=*/true, /*replaceLocs=*/false,
                                     /*replaceTypes=*/true);
  return true;
}

} // namespace vksmith::input
