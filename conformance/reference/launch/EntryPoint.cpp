#include "conformance/reference/launch/EntryPoint.h"

#include "conformance/reference/launch/Blocks.h"
#include "conformance/reference/ops/Translator.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::reference {

static bool isCountedByType(OperationName name) {
  static const llvm::StringSet<> kUntypedVectorOps = {
      "step", "create_mask", "constant_mask", "mask", "yield", "scan", "type_cast"};
  static const llvm::StringSet<> kOtherTypedOps = {
      "memref.load",           "memref.store",
      "memref.atomic_rmw",     "memref.generic_atomic_rmw",
      "gpu.all_reduce",        "gpu.subgroup_reduce",
      "gpu.shuffle",           "gpu.rotate",
      "gpu.subgroup_broadcast"};
  StringRef dialect = name.getDialectNamespace();
  if (dialect == "vector")
    return !kUntypedVectorOps.contains(name.stripDialect());
  return (dialect == "arith" && !name.stripDialect().starts_with("scaling_")) ||
         dialect == "math" || dialect == "index" || kOtherTypedOps.contains(name.getStringRef());
}

static std::string coverageKeyOf(Operation *op) {
  StringRef name = op->getName().getStringRef();
  if (!isCountedByType(op->getName()))
    return name.str();
  bool byResult = op->getNumOperands() == 0 || name == "arith.select";
  return llvm::formatv("{0} {1}", name,
                       getElementTypeOrSelf(byResult ? op->getResult(0) : op->getOperand(0)));
}

static void runOrThrow(World &world, Operation *module) {
  auto entry = dyn_cast_or_null<func::FuncOp>(SymbolTable::lookupSymbolIn(module, "main"));
  if (!entry || entry.isExternal() || entry.getNumArguments() > 0)
    stop(Outcome::Status::Unsupported, module,
         "has no func.func @main with a body and no arguments");
  std::unique_ptr<TranslatedFunction> translated = translate(world, entry);
  SimtMachine host(world, *translated);
  allocateOwnMemory(host, 0);
  host.run(*translated->body, Lane(0));
  // Nothing comes of an allocation or a release that is still under way.
  for (Site site : world.asyncWork.unawaited())
    if (!isa<gpu::AllocOp, gpu::DeallocOp>(world.opAt(site)))
      stop(Outcome::Status::Undefined, world.opAt(site),
           "is async, and nothing waits for it before the program ends", Fault::Undocumented);
}

void runMain(World &world, Operation *module) {
  try {
    runOrThrow(world, module);
  } catch (const Stop &stop) {
    world.outcome.status = stop.status;
    world.outcome.message = stop.message;
    world.fault = stop.fault;
    world.faultyOp = stop.op;
  } catch (const std::bad_alloc &) {
    world.outcome.status = Outcome::Status::TooLarge;
    world.outcome.message = "the reference is out of memory";
  }
  for (Operation *op : world.executed)
    ++world.outcome.executed[coverageKeyOf(op)];
}

} // namespace vksmith::reference
