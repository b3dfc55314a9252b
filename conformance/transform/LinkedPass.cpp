#include "conformance/transform/LinkedPass.h"

#include "conformance/input/Parsing.h"
#include "support/Command.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"

#include <sys/mman.h>
#include <unistd.h>

namespace vksmith::transform {
namespace {

using namespace mlir;
using Path = std::vector<std::string>;

constexpr const char *kModule = "builtin.module", *kGpuModule = "gpu.module",
                     *kFunction = "func.func", *kKernel = "gpu.func", *kAny = "any";

std::optional<RegisteredOperationName> opNamed(StringRef name, MLIRContext &context) {
  context.getOrLoadDialect(name.split('.').first);
  return RegisteredOperationName::lookup(name, &context);
}

/// MLIR lets only its pass manager ask this.
struct Schedulable : Pass {
  static bool on(const Pass &pass, RegisteredOperationName op) {
    bool (Pass::*ask)(RegisteredOperationName) const = &Schedulable::canScheduleOn;
    return (pass.*ask)(op);
  }
};

/// LLVM's option parser says what is wrong with a value on standard error, and nowhere else.
std::string standardErrorOf(function_ref<void()> work) {
  constexpr size_t kMostBytes = 1000;
  int original = dup(STDERR_FILENO), memory = memfd_create("errors", MFD_CLOEXEC);
  dup2(memory, STDERR_FILENO);
  work();
  dup2(original, STDERR_FILENO);
  std::string text(kMostBytes, '\0');
  text.resize(std::max<ssize_t>(pread(memory, text.data(), text.size(), 0), 0));
  close(original);
  close(memory);
  return text;
}

llvm::Error addTo(OpPassManager &manager, const PassRegistryEntry &entry, const Step &step) {
  std::string said;
  LogicalResult added = success();
  std::string printed = standardErrorOf([&] {
    added = entry.addToPipeline(manager, step.options, [&](const Twine &message) {
      said = message.str();
      return failure();
    });
  });
  if (succeeded(added))
    return llvm::Error::success();
  StringRef why = StringRef(said).trim().empty() ? printed : said;
  why = why.trim().split('\n').first;
  why.consume_front("<Pass-Options-Parser>");
  return llvm::createStringError("the pass " + step.pass + " does not take {" + step.options + "}" +
                                 (why.empty() ? "" : ": ") + why.ltrim(": "));
}

/// The anchors as written, and then the op that the pass itself needs.
llvm::Expected<Path> pathOf(const PassInfo *pass, const Step &step, MLIRContext &context) {
  Path path = step.anchors;
  for (const std::string &anchor : path) {
    std::optional<RegisteredOperationName> op = opNamed(anchor, context);
    if (anchor != kAny && !(op && op->hasTrait<OpTrait::IsIsolatedFromAbove>()))
      return llvm::createStringError("no pass can be anchored on '" + anchor + "'");
  }
  std::string innermost = path.empty() ? kModule : path.back();
  if (!pass || innermost == kAny)
    return path;
  OpPassManager anywhere;
  if (llvm::Error error = addTo(anywhere, *pass, step))
    return error;
  if (anywhere.empty() || Schedulable::on(*anywhere.begin(), *opNamed(innermost, context)))
    return path;
  std::string wanted = anywhere.begin()->getOpName().value_or(kAny).str();
  if (wanted == kModule || (innermost != kModule && innermost != kGpuModule))
    return llvm::createStringError("the pass " + step.pass + " cannot run on " + innermost +
                                   (wanted == kAny ? "" : ", only on " + wanted));
  path.push_back(wanted);
  return path;
}

/// Functions lie in the module and in its gpu.module ops, and kernels only in those.
std::vector<Path> pathsTo(Path path) {
  Path inner = path;
  inner.insert(inner.begin(), kGpuModule);
  if (!path.empty() && path.front() == kKernel)
    return {inner};
  if (!path.empty() && (path.front() == kFunction || path.front() == kAny))
    return {path, inner};
  return {path};
}

class LinkedPass : public Rewriter {
public:
  LinkedPass(MLIRContext &context, Step step, std::vector<Path> paths, std::string toolFlags)
      : Rewriter(std::move(step)), manager(&context, kModule, OpPassManager::Nesting::Implicit),
        paths(std::move(paths)), toolFlags(std::move(toolFlags)) {
    manager.enableVerifier(false);
  }

  llvm::Error add(const PassRegistryEntry &entry) {
    for (const Path &path : paths) {
      OpPassManager *nested = &manager;
      for (const std::string &anchor : path)
        nested = anchor == kAny ? &nested->nestAny() : &nested->nest(anchor);
      if (llvm::Error error = addTo(*nested, entry, step))
        return error;
    }
    return llvm::Error::success();
  }

private:
  void prepare(ModuleOp program) const override {
    if (llvm::is_contained(paths.back(), kFunction))
      moveKernelsIntoFunctions(program);
  }

  llvm::Error apply(Program &program) override {
    input::FirstError error(program->getContext());
    if (succeeded(manager.run(*program)))
      return llvm::Error::success();
    const std::string &said = error.failure.detail;
    return conclude(Verdict::Unsupported, error.failure.place,
                    step.pass + " declined" + (said.empty() ? "" : ": " + said));
  }

  std::string command() const override {
    auto textOf = [&](const Path &path) { return Step{path, step.pass, step.options}.str(); };
    std::string pipeline = llvm::join(llvm::map_to_vector(paths, textOf), ",");
    return "mlir-opt %s" + toolFlags +
           " --pass-pipeline=" + shellQuoted("builtin.module(" + pipeline + ")");
  }

  PassManager manager;
  std::vector<Path> paths;
  std::string toolFlags;
};

void moveIntoFunction(gpu::GPUFuncOp kernel) {
  Block &entry = kernel.front();
  if (kernel.getBody().hasOneBlock() && entry.getOperations().size() == 2 &&
      isa<func::CallOp>(entry.front()))
    return;
  Location location = kernel.getLoc();
  OpBuilder builder(kernel.getContext());
  // With the attributions, which the kernel still declares.
  SmallVector<Type> types(entry.getArgumentTypes());
  auto function = func::FuncOp::create(location, (kernel.getName() + "_body").str(),
                                       builder.getFunctionType(types, kernel.getResultTypes()));
  function.setPrivate();
  SymbolTable(kernel->getParentOp()).insert(function, kernel->getIterator());
  function.getBody().takeBody(kernel.getBody());
  for (Block &block : function.getBody()) {
    if (auto end = dyn_cast<gpu::ReturnOp>(block.getTerminator())) {
      builder.setInsertionPoint(end);
      func::ReturnOp::create(builder, end.getLoc(), end.getOperands());
      end.erase();
    }
  }
  Block *caller = builder.createBlock(&kernel.getBody(), {}, types,
                                      SmallVector<Location>(types.size(), location));
  auto call = func::CallOp::create(builder, location, function, caller->getArguments());
  gpu::ReturnOp::create(builder, location, call.getResults());
}

} // namespace

void moveKernelsIntoFunctions(ModuleOp program) {
  for (auto module : program.getOps<gpu::GPUModuleOp>())
    for (gpu::GPUFuncOp kernel : llvm::to_vector(module.getOps<gpu::GPUFuncOp>()))
      moveIntoFunction(kernel);
}

llvm::Expected<std::unique_ptr<Rewriter>> createLinkedPass(MLIRContext &context, Step step,
                                                           std::string toolFlags) {
  const PassRegistryEntry *pipeline = PassPipelineInfo::lookup(step.pass);
  const PassInfo *pass = pipeline ? nullptr : PassInfo::lookup(step.pass);
  if (!pipeline && !pass)
    return llvm::createStringError("there is no pass '" + step.pass + "'");
  llvm::Expected<Path> path = pathOf(pass, step, context);
  if (!path)
    return path.takeError();
  auto linked =
      std::make_unique<LinkedPass>(context, std::move(step), pathsTo(*path), std::move(toolFlags));
  if (llvm::Error error = linked->add(pass ? *pass : *pipeline))
    return error;
  return linked;
}

} // namespace vksmith::transform
