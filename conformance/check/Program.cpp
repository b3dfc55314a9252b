#include "conformance/check/Program.h"

#include "lowering/Pipeline.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"

namespace vksmith::check {

using namespace mlir;

namespace {

/// MLIR's parser and passes recurse, and SPIR-V allows 1023 levels.
constexpr int kMaxNesting = 256;

llvm::Error checkNesting(StringRef name, StringRef text) {
  int depth = 0;
  size_t line = 1;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("//")) {
      at = std::min(text.find('\n', at), text.size()) - 1;
    } else if (text[at] == '"') {
      while (++at < text.size() && text[at] != '"' && text[at] != '\n')
        at += text[at] == '\\';
    } else if (StringRef("([{").contains(text[at]) && ++depth > kMaxNesting) {
      return conclude(Verdict::BadInput, llvm::formatv("{0}:{1}: brackets nest more than {2} deep",
                                                       name, line, kMaxNesting));
    } else {
      depth -= StringRef(")]}").contains(text[at]);
      line += text[at] == '\n';
    }
  }
  return llvm::Error::success();
}

} // namespace

std::unique_ptr<MLIRContext> createContext() {
  DialectRegistry registry;
  lowering::registerDialects(registry);
  auto context = std::make_unique<MLIRContext>(registry, MLIRContext::Threading::DISABLED);
  context->printOpOnDiagnostic(false);
  return context;
}

std::string placeOf(Location location) {
  auto place = location->findInstanceOf<FileLineColLoc>();
  return place ? llvm::formatv("{0}:{1}:{2}", place.getFilename().getValue(), place.getLine(),
                               place.getColumn())
                     .str()
               : "";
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
        if (!text.empty() || diagnostic.getSeverity() != DiagnosticSeverity::Error)
          return;
        std::string place = placeOf(diagnostic.getLocation());
        text = (place.empty() ? "" : place + ": ") + diagnostic.str();
      }) {}

llvm::Expected<OwningOpRef<ModuleOp>> parseProgram(MLIRContext &context, StringRef name,
                                                   StringRef text) {
  text.consume_front("\xEF\xBB\xBF");
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    return conclude(Verdict::BadInput, name + ": the file is UTF-16; save it as UTF-8");
  std::unique_ptr<llvm::MemoryBuffer> buffer = llvm::MemoryBuffer::getMemBufferCopy(text, name);
  if (!isBytecode(*buffer))
    if (llvm::Error error = checkNesting(name, text))
      return error;
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(std::move(buffer), {});
  FirstError error(&context);
  OwningOpRef<ModuleOp> program = parseSourceFile<ModuleOp>(sources, ParserConfig(&context, false));
  if (!program)
    return conclude(Verdict::BadInput, error.message());
  // A file with no outer module has nowhere to say this.
  program.get()->setAttr("gpu.container_module", UnitAttr::get(&context));
  if (failed(verify(*program)))
    return conclude(Verdict::BadInput, error.message());
  return program;
}

llvm::Expected<OwningOpRef<ModuleOp>> loadProgram(MLIRContext &context, StringRef name,
                                                  StringRef text) {
  llvm::Expected<OwningOpRef<ModuleOp>> program = parseProgram(context, name, text);
  if (!program)
    return program;
  FirstError error(&context);
  PassManager passes(&context);
  lowering::addOutlining(passes);
  if (failed(passes.run(**program)))
    return conclude(Verdict::Unsupported, error.message());
  return program;
}

llvm::Error requireMain(ModuleOp program, StringRef name) {
  auto main = program.lookupSymbol<FunctionOpInterface>("main");
  if (!main || main.isExternal())
    return conclude(Verdict::BadInput, name + ": the program has no function @main");
  if (main.getNumArguments() != 0)
    return conclude(Verdict::BadInput, placeOf(main.getLoc()) + ": @main must take no arguments");
  return llvm::Error::success();
}

} // namespace vksmith::check
