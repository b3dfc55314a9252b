#include "conformance/jit/Jit.h"

#include "conformance/check/Judgement.h"
#include "conformance/check/Marshal.h"
#include "conformance/executor/Executor.h"
#include "conformance/input/Parsing.h"
#include "conformance/input/Tensors.h"
#include "conformance/jit/Foresight.h"
#include "conformance/toolchain/Validator.h"
#include "conformance/transform/Transformer.h"
#include "lowering/Pipeline.h"
#include "lowering/device/KernelModule.h"
#include "runtime/GlobalDevice.h"

#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/ExecutionEngine/OptUtils.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "llvm/ExecutionEngine/Orc/Mangling.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/DynamicLibrary.h"
#include "llvm/Support/TargetSelect.h"

#include <spirv-tools/linker.hpp>

namespace vksmith::jit {

using namespace mlir;

namespace {

/// Opens the device that the runtime's C entry points will use.
runtime::DeviceInfo openGlobalDevice(const drivers::DeviceAddress &address, bool timesLaunches,
                                     Progress &progress) {
  if (address.isReference())
    return drivers::referenceDeviceInfo();
  progress.enter(Stage::Driver);
  address.selectDriver();
  runtime::configureGlobalDevice({.selector = address.selector, .timeLaunches = timesLaunches});
  runtime::Device *device = runtime::globalDevice();
  return device ? device->info() : runtime::DeviceInfo();
}

using Exports = std::vector<ExportedBuffer>;

llvm::Expected<Exports> runOnReference(ModuleOp program, const toolchain::Options &options,
                                       bool prints, Progress &progress) {
  progress.enter(Stage::Reference);
  Exports exports;
  reference::Options settings = check::referenceOptionsFor(options, progress, exports);
  settings.write = [prints](std::string_view text) {
    std::fwrite(text.data(), 1, prints ? text.size() : 0, stdout);
  };
  settings.print = [&](const reference::Print &print) {
    settings.write(runtime::formatRecord(check::toRuntime(print)));
  };
  reference::Outcome outcome = reference::run(program, settings);
  if (outcome.status == reference::Outcome::Status::Finished)
    return exports;
  return conclude(check::judge(outcome, false));
}

llvm::Expected<std::map<std::string, void *>>
resolveExternals(ModuleOp program, ArrayRef<std::string> libraries, Exports &exports) {
  std::map<std::string, void *> symbols;
  for (const auto &[name, address] : runtime::entryPoints())
    symbols[name] = address;
  for (const auto &[name, address] :
       runnerFunctions(program->hasAttr(reference::kAllDigitsAttribute)))
    symbols[name] = address;
  llvm::sys::DynamicLibrary::LoadLibraryPermanently(nullptr);
  for (const std::string &path : libraries)
    if (std::string problem;
        llvm::sys::DynamicLibrary::LoadLibraryPermanently(path.c_str(), &problem))
      return conclude(Verdict::BadInput, "cannot load " + path + ": " + problem);

  for (auto function : program.getOps<LLVM::LLVMFuncOp>()) {
    std::string name = function.getName().str();
    if (!function.isExternal() || symbols.contains(name) ||
        SymbolTable::symbolKnownUseEmpty(function, program))
      continue;
    void *address = name.starts_with(reference::kExportPrefix)
                        ? exportFunction(exports)
                        : llvm::sys::DynamicLibrary::SearchForAddressOfSymbol(name);
    if (!address)
      return conclude(Verdict::BadInput, input::placeOf(function.getLoc()),
                      "nothing defines the function @" + name + "; see --shared-libs");
    symbols[name] = address;
  }
  return symbols;
}

llvm::Expected<Exports> executeMain(ModuleOp program, const RunOptions &options,
                                    Progress &progress) {
  Exports exports;
  llvm::Expected<std::map<std::string, void *>> externals =
      resolveExternals(program, options.sharedLibraries, exports);
  if (!externals)
    return externals.takeError();
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  registerBuiltinDialectTranslation(*program.getContext());
  registerLLVMDialectTranslation(*program.getContext());
  ExecutionEngineOptions settings;
  settings.enableGDBNotificationListener = settings.enablePerfNotificationListener = false;
  auto prepare = [](llvm::Module *module) {
    // A large alloca then meets the end of the stack, rather than jumping past it.
    for (llvm::Function &function : *module)
      function.addFnAttr("probe-stack", "inline-asm");
    // Async code that was lowered elsewhere has coroutines, which only LLVM's passes can split.
    bool hasCoroutines = llvm::any_of(*module, [](const llvm::Function &function) {
      return function.getName().starts_with("llvm.coro.");
    });
    return hasCoroutines ? makeOptimizingTransformer(0, 0, nullptr)(module)
                         : llvm::Error::success();
  };
  settings.transformer = prepare;
  llvm::Expected<std::unique_ptr<ExecutionEngine>> engine =
      ExecutionEngine::create(program, settings);
  if (!engine)
    return engine.takeError();
  (*engine)->registerSymbols([&](llvm::orc::MangleAndInterner mangle) {
    llvm::orc::SymbolMap symbols;
    for (const auto &[name, address] : *externals)
      if (auto function = program.lookupSymbol<LLVM::LLVMFuncOp>(name);
          !function || function.isExternal())
        symbols[mangle(name)] = {llvm::orc::ExecutorAddr::fromPtr(address),
                                 llvm::JITSymbolFlags::Exported};
    return symbols;
  });
  (*engine)->initialize();

  // This is where LLVM compiles the host code, which is no work of the driver's.
  llvm::Expected<void (*)(void **)> main = (*engine)->lookupPacked("main");
  if (!main)
    return main.takeError();

  // Room for any result of @main, which nothing reads.
  alignas(64) std::array<std::byte, 4096> result;
  void *slot = result.data();
  progress.enter(Stage::Driver);
  (*main)(&slot);
  if (runtime::MaybeError error = runtime::globalDevice()->synchronize())
    return executor::conclude(*error);
  return exports;
}

/// With the passes of --transform applied.
llvm::Expected<OwningOpRef<ModuleOp>> readProgram(MLIRContext &context, const Job &job,
                                                  Progress &progress) {
  llvm::Expected<OwningOpRef<ModuleOp>> program = input::parseProgram(context, job.name, job.text);
  if (!program || !job.options.transforms())
    return program;
  transform::Transformer transformer(context, progress);
  if (llvm::Error error = transformer.configure(job.options))
    return error;
  if (llvm::Error error = transformer.apply(*program, job.text))
    return error;
  return program;
}

} // namespace

llvm::Expected<std::string> applyPasses(const Job &job, Progress &progress) {
  std::unique_ptr<MLIRContext> context = input::createContext();
  input::admitTensorDialects(*context);
  llvm::Expected<OwningOpRef<ModuleOp>> program = readProgram(*context, job, progress);
  if (!program)
    return program.takeError();
  return input::withoutSchedules(**program);
}

llvm::Expected<Exports> exportsOfReference(const Job &job, Progress &progress) {
  std::unique_ptr<MLIRContext> context = input::createContext();
  llvm::Expected<OwningOpRef<ModuleOp>> program = input::parseProgram(*context, job.name, job.text);
  if (!program)
    return program.takeError();
  return runOnReference(**program, job.options, /*prints=*/false, progress);
}

llvm::Expected<Exports> runProgram(const Job &job, const RunOptions &options, Progress &progress) {
  std::unique_ptr<MLIRContext> context = input::createContext();
  llvm::Expected<OwningOpRef<ModuleOp>> program = readProgram(*context, job, progress);
  if (!program)
    return program.takeError();
  if (llvm::Error error = input::requireMain(**program, job.name))
    return error;
  if (job.device.isReference())
    return runOnReference(**program, job.options, /*prints=*/true, progress);
  if (llvm::Error error = input::outlineLaunches(**program))
    return error;

  runtime::DeviceInfo device = openGlobalDevice(job.device, options.timesLaunches, progress);
  llvm::Expected<toolchain::CompiledProgram> compiled =
      toolchain::compile(**program, {job.options, device, progress, !options.usesVulkanCalls});
  if (!compiled)
    return compiled.takeError();
  if (options.warn)
    llvm::for_each(foreseeFaults(**program, device.target, job.options.knownFaultsOf(device)),
                   options.warn);
  progress.enter(Stage::Compile);
  input::FirstError error(context.get());
  PassManager passes(context.get());
  lowering::addHostPipeline(passes, options.usesVulkanCalls ? lowering::HostAbi::VulkanCalls
                                                            : lowering::HostAbi::Vksmith);
  if (failed(passes.run(*compiled->module)))
    return error.as(Verdict::Unsupported);
  return executeMain(*compiled->module, options, progress);
}

llvm::Expected<std::vector<uint32_t>> compileProgram(const Job &job, StringRef kernelName,
                                                     Progress &progress) {
  std::unique_ptr<MLIRContext> context = input::createContext();
  llvm::Expected<OwningOpRef<ModuleOp>> program = readProgram(*context, job, progress);
  if (!program)
    return program.takeError();
  if (llvm::Error error = input::outlineLaunches(**program))
    return error;
  runtime::DeviceInfo device = openGlobalDevice(job.device, false, progress);
  llvm::Expected<toolchain::CompiledProgram> compiled =
      toolchain::compile(**program, {job.options, device, progress});
  if (!compiled)
    return compiled.takeError();

  std::vector<std::vector<uint32_t>> modules;
  std::string names;
  bool canLink = true;
  for (auto &[name, kernel] : compiled->kernels) {
    std::string fullName = name.getRootReference().str() + "::" + kernel.entryPoint;
    names += " " + fullName;
    if (!kernelName.empty() && kernelName != kernel.entryPoint && kernelName != fullName)
      continue;
    if (!llvm::is_contained(modules, kernel.spirv))
      modules.push_back(kernel.spirv);
    // A run-time block size and print descriptions belong to a whole module.
    canLink &= kernel.binary->hasAttr(lowering::attr::kWorkgroupSize) &&
               !kernel.binary->hasAttr(lowering::attr::kStrings);
  }
  if (modules.empty())
    return conclude(Verdict::BadInput,
                    job.name + (names.empty() ? ": the program has no kernel"
                                              : ": no such kernel. There are:" + names));
  if (modules.size() == 1)
    return modules[0];
  std::vector<uint32_t> linked;
  if (!canLink ||
      spvtools::Link(spvtools::Context(SPV_ENV_VULKAN_1_3), modules, &linked) != SPV_SUCCESS ||
      llvm::errorToBool(toolchain::validate(linked, {job.options, device, progress})))
    return conclude(
        Verdict::BadInput,
        job.name + ": these kernels cannot share one module; choose one with --kernel:" + names);
  return linked;
}

} // namespace vksmith::jit
