#include "conformance/input/Input.h"

#include "conformance/input/Async.h"
#include "conformance/input/Limits.h"
#include "conformance/input/Parsing.h"
#include "conformance/input/PlainFunctions.h"
#include "conformance/input/SyntheticMain.h"
#include "conformance/input/Tensors.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Dialect/Async/IR/Async.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/InitAllDialects.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace vksmith::input {

using namespace mlir;

namespace {

constexpr StringLiteral kByteOrderMark = "\xEF\xBB\xBF";

bool holdsBytecode(StringRef text) { return isBytecode(llvm::MemoryBufferRef(text, "")); }

/// With a byte order mark, or with the zero byte that is half of an ASCII character.
bool isUtf16(StringRef text) {
  return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
         text.take_front(2).contains('\0');
}

SmallVector<gpu::GPUFuncOp> kernelsOf(ModuleOp program) {
  SmallVector<gpu::GPUFuncOp> kernels;
  for (auto module : program.getOps<gpu::GPUModuleOp>())
    llvm::copy_if(module.getOps<gpu::GPUFuncOp>(), std::back_inserter(kernels),
                  [](gpu::GPUFuncOp function) { return function.isKernel(); });
  return kernels;
}

/// The host functions that lead to a launch, and that nothing calls.
SmallVector<FunctionOpInterface> launchersOf(ModuleOp program) {
  SetVector<func::FuncOp> reaching;
  auto addFunctionOf = [&](Operation *op) {
    auto function = op->getParentOfType<func::FuncOp>();
    if (function && function->getParentOp() == program)
      reaching.insert(function);
  };
  program.walk([&](Operation *op) {
    if (isa<gpu::LaunchOp, gpu::LaunchFuncOp>(op))
      addFunctionOf(op);
  });
  SymbolTableCollection symbols;
  SymbolUserMap users(symbols, program);
  SmallVector<FunctionOpInterface> launchers;
  for (size_t next = 0; next < reaching.size(); ++next) {
    if (users.useEmpty(reaching[next]))
      launchers.push_back(reaching[next]);
    llvm::for_each(users.getUsers(reaching[next]), addFunctionOf);
  }
  return launchers;
}

llvm::Expected<FunctionOpInterface> kernelNamed(ModuleOp program, StringRef name,
                                                StringRef wanted) {
  SmallVector<FunctionOpInterface> found;
  std::string names;
  for (gpu::GPUFuncOp kernel : kernelsOf(program)) {
    std::string fullName =
        (kernel->getParentOfType<gpu::GPUModuleOp>().getName() + "::" + kernel.getName()).str();
    names += " " + fullName;
    if (wanted == kernel.getName() || wanted == fullName)
      found.push_back(kernel);
  }
  if (found.size() == 1)
    return found[0];
  if (names.empty())
    return conclude(Verdict::BadInput, Place{name.str()}, "the program has no gpu.func kernel");
  return conclude(Verdict::BadInput, Place{name.str()},
                  Twine(found.empty() ? "no such kernel" : "several kernels have that name") +
                      ". There are:" + names);
}

/// What a made-up @main has to call or launch. Nothing, if the program's own will do.
llvm::Expected<SmallVector<FunctionOpInterface>> chooseCallees(ModuleOp program, StringRef name,
                                                               const InputOptions &options) {
  SmallVector<FunctionOpInterface> callees;
  if (!options.kernel.empty()) {
    if (llvm::Error error =
            kernelNamed(program, name, options.kernel).moveInto(callees.emplace_back()))
      return error;
    return callees;
  }
  StringRef entryName = options.entryPoint.empty() ? "main" : StringRef(options.entryPoint);
  entryName.consume_front("@");
  if (auto entry = program.lookupSymbol<FunctionOpInterface>(entryName);
      entry && !entry.isExternal()) {
    if (entryName != "main" || entry.getNumArguments() != 0)
      callees.push_back(entry);
    return callees;
  }
  if (options.entryPoint.empty()) {
    callees = launchersOf(program);
    SmallVector<gpu::GPUFuncOp> kernels = kernelsOf(program);
    bool hasLaunchSize = !options.grid.empty() || !options.block.empty();
    if (!kernels.empty() && (callees.empty() || hasLaunchSize))
      callees.assign(kernels.begin(), kernels.end());
  }
  if (callees.empty())
    return conclude(Verdict::BadInput, Place{name.str()},
                    "the program has no function @" + entryName);
  return callees;
}

llvm::Error declareBlockSizes(ModuleOp program, StringRef name, const InputOptions &options) {
  if (!launchersOf(program).empty())
    return conclude(Verdict::BadInput, Place{name.str()}, "--block is for a file with no launch");
  for (gpu::GPUFuncOp kernel : kernelsOf(program)) {
    llvm::Expected<LaunchSize> size = launchSizeOf(kernel, options);
    if (!size)
      return size.takeError();
    kernel.setKnownBlockSize(size->block);
  }
  return llvm::Error::success();
}

/// A @main with arguments or results is a function like any other.
bool hasOnlyPlainFunctions(ModuleOp program, const InputOptions &options) {
  if (!options.takesPlainFunctions || options.hasArrays() || !options.kernel.empty() ||
      !kernelsOf(program).empty() || !launchersOf(program).empty())
    return false;
  auto main = program.lookupSymbol<func::FuncOp>("main");
  return !options.entryPoint.empty() || !main || main.isExternal() ||
         main.getNumArguments() + main.getNumResults() != 0;
}

/// A function in another dialect is then skipped, and does not spoil the rest of its part.
void admitForeignOps(MLIRContext &context) {
  registerAllDialects(context);
  context.allowUnregisteredDialects();
}

/// Says whether the program has changed.
llvm::Expected<bool> adapt(ModuleOp program, StringRef name, const InputOptions &options,
                           Admitted &admitted) {
  std::string &note = admitted.note;
  if (!options.needsMain) {
    if (options.block.empty())
      return false;
    if (llvm::Error error = declareBlockSizes(program, name, options))
      return error;
    return true;
  }
  SmallVector<std::string> lines;
  if (hasOnlyPlainFunctions(program, options)) {
    if (llvm::Error error = callPlainFunctions(program, name, options).moveInto(lines))
      return error;
    note = llvm::join(lines, "\n");
    return true;
  }
  llvm::Expected<SmallVector<FunctionOpInterface>> callees = chooseCallees(program, name, options);
  if (!callees)
    return callees.takeError();
  if (options.hasArrays() && callees->size() != 1)
    return conclude(Verdict::BadInput, Place{name.str()},
                    callees->empty() ? "the program has its own @main, which takes no arrays; name "
                                       "a kernel with --kernel, or a function with -e"
                                     : "arrays are for one kernel or function; choose it with "
                                       "--kernel or -e");
  if (!callees->empty())
    if (llvm::Error error =
            synthesizeMain(program, *callees, options, admitted.exported).moveInto(lines))
      return error;
  if (callees->empty() && (options.dynamicSize || !options.arguments.empty()))
    lines.push_back("--arg and --dynamic-size have no effect on a program with its own @main");
  if (llvm::none_of(*callees, llvm::IsaPred<gpu::GPUFuncOp>) &&
      !(options.grid.empty() && options.block.empty()))
    lines.push_back("--grid and --block have no effect on a program's own launches; see --kernel");
  note = llvm::join(lines, "\n");
  return !callees->empty();
}

} // namespace

llvm::Expected<std::vector<Part>> splitParts(StringRef name, StringRef text) {
  if (holdsBytecode(text))
    return std::vector{Part{text}};
  if (isUtf16(text))
    return conclude(Verdict::BadInput, Place{name.str()}, "the file is UTF-16; save it as UTF-8");
  text.consume_front(kByteOrderMark);
  std::vector<Part> parts;
  Part rest{text};
  size_t lines = 0;
  bool hasCode = false;
  for (StringRef line : llvm::split(text, '\n')) {
    ++lines;
    if (line.trim() != "// -----") {
      // A comment also ends at a carriage return.
      hasCode = hasCode || line.trim().contains('\r') ||
                !(line.trim().empty() || line.ltrim().starts_with("//"));
      continue;
    }
    if (std::exchange(hasCode, false))
      parts.push_back({rest.text.take_front(line.begin() - rest.text.begin()), rest.linesBefore});
    rest = {text.substr(line.end() - text.begin() + 1), lines};
    // Files that were joined have a mark at each seam.
    rest.text.consume_front(kByteOrderMark);
  }
  if (hasCode || parts.empty())
    parts.push_back(rest);
  if (parts.size() > limit::kParts)
    return conclude(Verdict::BadInput, Place{name.str()},
                    llvm::formatv("the file has more than {0} parts", limit::kParts));
  return parts;
}

llvm::Expected<Admitted> admit(StringRef name, StringRef text, const InputOptions &options,
                               Progress &progress) {
  if (!holdsBytecode(text))
    if (llvm::Error error = checkBrackets(name, text))
      return error;
  Admitted admitted;
  if (llvm::Error error = needsPassesFirst(name, text, options).moveInto(admitted.needsPasses))
    return error;
  if (admitted.needsPasses)
    return admitted;
  std::unique_ptr<MLIRContext> context = createContext();
  if (options.takesPlainFunctions)
    admitForeignOps(*context);
  DialectRegistry hostDialects;
  hostDialects.insert<async::AsyncDialect>();
  context->appendDialectRegistry(hostDialects);
  llvm::Expected<OwningOpRef<ModuleOp>> program = parseProgram(
      *context, name, text, [&](ModuleOp parsed) { return checkNesting(name, parsed); });
  if (!program)
    return program.takeError();
  if (llvm::Error error = checkSizes(name, **program))
    return error;

  // A pass's own lit file is taken as it stands.
  llvm::Expected<bool> wasAsync =
      !hasOnlyPlainFunctions(**program, options) ? serializeAsync(**program) : false;
  if (!wasAsync)
    return wasAsync.takeError();

  // Inputs are tried out on the reference.
  progress.enter(Stage::Reference);
  llvm::Expected<bool> hasChanged = adapt(**program, name, options, admitted);
  if (!hasChanged)
    return hasChanged.takeError();
  *hasChanged |= *wasAsync;
  if (llvm::raw_string_ostream bytes(admitted.rewritten);
      *hasChanged && failed(writeBytecodeToFile(**program, bytes)))
    return conclude(Verdict::BadInput, Place{name.str()},
                    "MLIR cannot write the program as bytecode");
  if (options.wantsListing && (*hasChanged || holdsBytecode(text)))
    admitted.listing = printedToParse(**program) + "\n";
  return admitted;
}

} // namespace vksmith::input
