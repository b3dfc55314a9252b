#include "conformance/input/Parsing.h"

#include "lowering/Dialects.h"
#include "lowering/Pipeline.h"
#include "lowering/Refusal.h"

#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Support/SourceMgr.h"

namespace vksmith::input {

using namespace mlir;

/// Model importers keep weights in resources. Written out, they are constants like any other.
static void inlineResources(Operation *op) {
  for (NamedAttribute named : op->getAttrDictionary()) {
    auto resource = dyn_cast<DenseResourceElementsAttr>(named.getValue());
    if (!resource)
      continue;
    ShapedType type = resource.getType();
    ArrayRef<char> bytes = resource.getData();
    bool isSplat = false;
    // A resource gives each i1 a byte.
    if (type.getElementType().isInteger(1) && std::ssize(bytes) == type.getNumElements())
      op->setAttr(named.getName(),
                  DenseElementsAttr::get(type, SmallVector<bool>(bytes.begin(), bytes.end())));
    else if (type.getElementType().isIntOrIndexOrFloat() &&
             DenseElementsAttr::isValidRawBuffer(type, bytes, isSplat))
      op->setAttr(named.getName(), DenseElementsAttr::getFromRawBuffer(type, bytes));
  }
}

std::unique_ptr<MLIRContext> createContext() {
  DialectRegistry registry;
  lowering::registerDialects(registry);
  auto context = std::make_unique<MLIRContext>(registry, MLIRContext::Threading::DISABLED);
  context->printOpOnDiagnostic(false);
  return context;
}

Place placeOf(Location location) {
  auto place = location->findInstanceOf<FileLineColLoc>();
  return place ? Place{place.getFilename().str(), place.getLine(), place.getColumn()} : Place();
}

std::string printed(Operation *op, bool isGeneric) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  op->print(stream, OpPrintingFlags().useLocalScope().printGenericOpForm(isGeneric));
  return text;
}

std::string printedToParse(ModuleOp program) {
  // MLIR 22 cannot read some of what it prints, such as a cf.switch with a negative case.
  std::string text = printed(program);
  return llvm::errorToBool(parseProgram(*program.getContext(), "", text).takeError())
             ? printed(program, true)
             : text;
}

FirstError::FirstError(MLIRContext *context)
    : handler(context, [this](Diagnostic &diagnostic) {
        if (!failure.detail.empty() || diagnostic.getSeverity() != DiagnosticSeverity::Error)
          return;
        failure.place = placeOf(diagnostic.getLocation());
        failure.detail = diagnostic.str();
        isStatedRefusal = lowering::isRefusal(diagnostic);
      }) {}

llvm::Expected<OwningOpRef<ModuleOp>> parseProgram(MLIRContext &context, StringRef name,
                                                   StringRef text,
                                                   function_ref<llvm::Error(ModuleOp)> screen) {
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(text, name), {});
  FirstError error(&context);
  OwningOpRef<ModuleOp> program = parseSourceFile<ModuleOp>(sources, ParserConfig(&context, false));
  if (!program && StringRef(error.failure.detail).contains("Dialect `"))
    error.failure.detail += "; lower it first, with mlir-opt";
  if (!program)
    return error.as(Verdict::BadInput);
  if (llvm::Error refusal = screen ? screen(*program) : llvm::Error::success())
    return refusal;
  // A file with no outer module has nowhere to say this.
  program.get()->setAttr("gpu.container_module", UnitAttr::get(&context));
  if (failed(verify(*program)))
    return error.as(Verdict::BadInput);
  program->walk([](Operation *op) {
    if (isa<arith::ConstantOp, memref::GlobalOp>(op))
      inlineResources(op);
  });
  return program;
}

llvm::Expected<OwningOpRef<ModuleOp>> loadProgram(MLIRContext &context, StringRef name,
                                                  StringRef text) {
  llvm::Expected<OwningOpRef<ModuleOp>> program = parseProgram(context, name, text);
  if (!program)
    return program;
  if (llvm::Error error = outlineLaunches(**program))
    return error;
  return program;
}

llvm::Error outlineLaunches(ModuleOp program) {
  FirstError error(program.getContext());
  PassManager passes(program.getContext());
  lowering::addOutlining(passes);
  // Verifying after each pass takes longer than the passes do, and only outlining can go wrong.
  passes.enableVerifier(false);
  bool outlines =
      program.walk([](gpu::LaunchOp) { return WalkResult::interrupt(); }).wasInterrupted();
  if (failed(passes.run(program)) || (outlines && failed(verify(program))))
    return error.as(Verdict::Unsupported);
  return llvm::Error::success();
}

llvm::Error requireMain(ModuleOp program, StringRef name) {
  auto main = program.lookupSymbol<FunctionOpInterface>("main");
  if (!main || main.isExternal())
    return conclude(Verdict::BadInput, {name.str()}, "the program has no function @main");
  if (main.getNumArguments() != 0)
    return conclude(Verdict::BadInput, placeOf(main.getLoc()), "@main must take no arguments");
  return llvm::Error::success();
}

} // namespace vksmith::input
