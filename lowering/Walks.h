// Walks that stop early, named for why they stop. Each visits `root` too.
#pragma once

#include "lowering/Dialects.h"

namespace vksmith::lowering {

inline bool anyOp(Operation *root, function_ref<bool(Operation *)> matches) {
  auto visit = [&](Operation *op) {
    return matches(op) ? WalkResult::interrupt() : WalkResult::advance();
  };
  return root->walk(visit).wasInterrupted();
}

template <typename... Ops>
bool containsOp(Operation *root) {
  return anyOp(root, [](Operation *op) { return isa<Ops...>(op); });
}

template <typename Op = Operation *>
LogicalResult walkUntilFailure(Operation *root,
                               std::type_identity_t<function_ref<LogicalResult(Op)>> visit) {
  return failure(root->walk([&](Op op) { return WalkResult(visit(op)); }).wasInterrupted());
}

} // namespace vksmith::lowering
