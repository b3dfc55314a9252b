#include "fuzz/triage/RecordedFaults.h"

#include "support/AnyOp.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringExtras.h"

namespace vksmith::triage {

using namespace mlir;

namespace {

/// Whether it is a float constant of that magnitude, or a vector with such an element.
bool holds(Value value, double magnitude) {
  auto matches = [&](const APFloat &number) { return abs(number).isExactlyValue(magnitude); };
  if (DenseFPElementsAttr elements; matchPattern(value, m_Constant(&elements)))
    return llvm::any_of(elements, matches);
  FloatAttr number;
  return matchPattern(value, m_Constant(&number)) && matches(number.getValue());
}

bool takes(Operation *op, double magnitude) {
  return llvm::any_of(op->getOperands(), [&](Value value) { return holds(value, magnitude); });
}

/// An `scf.if` takes its constants in its regions.
bool takesWithin(Operation *op, double magnitude) {
  return anyOpIn(op, [&](Operation *inner) { return takes(inner, magnitude); });
}

bool hasConstants(drivers::KnownFault::Needs needs, Operation *op, const Finding &finding) {
  switch (needs) {
  case drivers::KnownFault::Needs::AllConstant:
    return llvm::none_of(finding.ops, [](StringRef name) { return name.contains("load"); });
  case drivers::KnownFault::Needs::AZeroOperand:
    return takes(op, 0);
  case drivers::KnownFault::Needs::AZeroAndAOne:
    return takesWithin(op, 0) && takesWithin(op, 1);
  }
  llvm_unreachable("every need is handled");
}

} // namespace

bool explains(const drivers::KnownFault &fault, const Finding &finding, ModuleOp program) {
  if (finding.blame != Blame::Driver)
    return false;
  auto isMisfolded = [&](Operation *op) {
    return op->getParentOfType<gpu::GPUModuleOp>() &&
           llvm::is_contained(llvm::split(fault.misfoldedOps, ' '), op->getName().getStringRef()) &&
           hasConstants(fault.needs, op, finding);
  };
  return anyOpIn(program, isMisfolded);
}

} // namespace vksmith::triage
