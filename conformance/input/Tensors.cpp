#include "conformance/input/Tensors.h"

#include "conformance/input/Limits.h"
#include "conformance/input/Parsing.h"
#include "conformance/input/SyntheticMain.h"
#include "support/AnyOp.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"

namespace vksmith::input {

using namespace mlir;

namespace {

constexpr StringLiteral kDialects[] = {"linalg", "tensor", "bufferization", "tosa", "transform"};

bool isOf(Operation *op, ArrayRef<StringLiteral> dialects) {
  return llvm::is_contained(dialects, op->getName().getDialectNamespace());
}

bool has(Operation *root, StringLiteral dialect) {
  return anyOpIn(root, [&](Operation *op) { return isOf(op, dialect); });
}

std::string pipelineFor(ModuleOp program) {
  std::string passes = has(program, "transform") ? "transform-interpreter," : "";
  if (has(program, "tosa"))
    passes += "tosa-to-linalg-named,tosa-to-linalg,tosa-to-arith,tosa-to-tensor,";
  return passes + "convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries "
                  "function-boundary-type-conversion=identity-layout-map},"
                  "convert-linalg-to-parallel-loops,gpu-map-parallel-loops,"
                  "convert-parallel-loops-to-gpu";
}

Operation *firstOfThose(ModuleOp program) {
  Operation *first = nullptr;
  anyOpIn(program, [&](Operation *op) { return (first = isOf(op, kDialects) ? op : nullptr); });
  return first;
}

} // namespace

void admitTensorDialects(MLIRContext &context) {
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  context.appendDialectRegistry(registry);
}

llvm::Expected<bool> needsPassesFirst(StringRef name, StringRef text, const InputOptions &options) {
  if (llvm::none_of(kDialects, [&](StringRef dialect) { return text.contains(dialect); }))
    return false;
  std::unique_ptr<MLIRContext> context = createContext();
  admitTensorDialects(*context);
  llvm::Expected<OwningOpRef<ModuleOp>> parsed = parseProgram(
      *context, name, text, [&](ModuleOp program) { return checkNesting(name, program); });
  // With passes, the file may have dialects that nothing here knows.
  if (!parsed && options.takesPlainFunctions)
    return !llvm::errorToBool(parsed.takeError());
  if (!parsed)
    return parsed.takeError();
  ModuleOp program = **parsed;
  Operation *first = firstOfThose(program);
  if (!first)
    return false;
  if (!options.takesPlainFunctions)
    return conclude(Verdict::BadInput, placeOf(first->getLoc()),
                    "'" + first->getName().getStringRef() +
                        "' must be lowered first, as by --transform='" + pipelineFor(program) +
                        "'");
  if (!options.judgesPasses || has(program, "transform") || options.hasArrays())
    return true;
  // Where passes are judged, a function that the reference cannot run is otherwise skipped.
  Operation *main = program.lookupSymbol("main");
  if (main)
    dropUnreached(program, main);
  return main && firstOfThose(program);
}

llvm::Expected<std::string> withoutSchedules(ModuleOp program) {
  program.walk<WalkOrder::PreOrder>([&](Operation *op) {
    auto module = dyn_cast<ModuleOp>(op);
    auto isSchedule = [](Operation &each) { return isOf(&each, StringLiteral("transform")); };
    if (!isSchedule(*op) &&
        !(module && module != program && llvm::all_of(module.getOps(), isSchedule)))
      return WalkResult::advance();
    op->erase();
    return WalkResult::skip();
  });
  program->removeAttr("transform.with_named_sequence");
  std::string bytes;
  if (llvm::raw_string_ostream out(bytes); failed(writeBytecodeToFile(program, out)))
    return conclude(Verdict::BadInput, "MLIR cannot write the program as bytecode");
  return bytes;
}

} // namespace vksmith::input
