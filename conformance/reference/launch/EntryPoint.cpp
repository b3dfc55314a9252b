#include "conformance/reference/launch/EntryPoint.h"

#include "conformance/reference/launch/Dispatch.h"
#include "conformance/reference/ops/Translator.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace vksmith::reference {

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
           "is async, and nothing waits for it before the program ends");
}

void runMain(World &world, Operation *module) {
  try {
    runOrThrow(world, module);
  } catch (const Stop &stop) {
    world.outcome.status = stop.status;
    world.outcome.message = stop.message;
  } catch (const std::bad_alloc &) {
    world.outcome.status = Outcome::Status::TooLarge;
    world.outcome.message = "the reference is out of memory";
  }
}

} // namespace vksmith::reference
