#include "conformance/reference/Reference.h"

#include "conformance/reference/Outlining.h"
#include "conformance/reference/launch/EntryPoint.h"

#include "mlir/IR/Operation.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::reference {

using namespace mlir;

static bool isCountedByType(OperationName name) {
  static const llvm::StringSet<> kUntypedVectorOps = {"step", "create_mask", "constant_mask",
                                                      "mask", "yield"};
  static const llvm::StringSet<> kOtherTypedOps = {
      "memref.load",           "memref.store",
      "memref.atomic_rmw",     "memref.generic_atomic_rmw",
      "gpu.all_reduce",        "gpu.subgroup_reduce",
      "gpu.shuffle",           "gpu.rotate",
      "gpu.subgroup_broadcast"};
  StringRef dialect = name.getDialectNamespace();
  if (dialect == "vector")
    return !kUntypedVectorOps.contains(name.stripDialect());
  return dialect == "arith" || dialect == "math" || dialect == "index" ||
         kOtherTypedOps.contains(name.getStringRef());
}

static std::string coverageKeyOf(Operation *op) {
  StringRef name = op->getName().getStringRef();
  if (!isCountedByType(op->getName()))
    return name.str();
  bool byResult = op->getNumOperands() == 0 || name == "arith.select";
  return llvm::formatv("{0} {1}", name,
                       getElementTypeOrSelf(byResult ? op->getResult(0) : op->getOperand(0)));
}

static Outcome runWith(Operation *module, const Options &options, const Outlining *outlining) {
  World world(options);
  world.outlining = outlining;
  runMain(world, module);
  for (Operation *op : world.executed)
    ++world.outcome.executed[coverageKeyOf(op)];
  return std::move(world.outcome);
}

Outcome run(Operation *module, const Options &options) { return runWith(module, options, nullptr); }

Outcome run(Operation *module, const Options &options, const Outlining &outlining) {
  return runWith(module, options, &outlining);
}

} // namespace vksmith::reference
