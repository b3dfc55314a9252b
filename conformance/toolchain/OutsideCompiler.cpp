// --compiler=COMMAND
#include "conformance/input/Parsing.h"
#include "conformance/input/TrivialProgram.h"
#include "conformance/profile/Profile.h"
#include "conformance/spirv/Instructions.h"
#include "conformance/toolchain/Implementations.h"
#include "conformance/toolchain/OptTool.h"
#include "conformance/toolchain/StockPipeline.h"
#include "conformance/toolchain/ToolExit.h"
#include "conformance/toolchain/ToolVersion.h"
#include "conformance/toolchain/UpstreamTests.h"
#include "conformance/toolchain/Validator.h"
#include "lowering/KernelInterface.h"
#include "lowering/device/Modules.h"
#include "runtime/Reflection.h"
#include "support/AnyOp.h"

#include "mlir/Parser/Parser.h"
#include "mlir/Target/SPIRV/Serialization.h"
#include "llvm/Support/Regex.h"

namespace vksmith::toolchain {

using namespace mlir;
using lowering::SpirvWords;
using lowering::wordsOf;

namespace {

llvm::Expected<std::vector<SpirvWords>> modulesIn(StringRef output, MLIRContext &context) {
  if (output.starts_with("\x03\x02\x23\x07"))
    return std::vector<SpirvWords>(1, wordsOf(output));
  input::FirstError error(&context);
  OwningOpRef<ModuleOp> parsed =
      parseSourceString<ModuleOp>(output, ParserConfig(&context, false), "compiler output");
  // Another version of MLIR may spell an op in another way.
  if (!parsed && (output.contains("spirv.module") || output.contains("gpu.binary")))
    return conclude(Verdict::Unsupported,
                    "the compiler wrote MLIR that this version cannot read: " +
                        error.failure.detail);
  if (!parsed)
    return conclude(Verdict::BadInput,
                    "the compiler wrote neither SPIR-V nor MLIR that this version reads: " +
                        error.failure.describe());
  std::vector<SpirvWords> modules;
  parsed->walk(
      [&](gpu::BinaryOp binary) { modules.push_back(wordsOf(lowering::spirvOf(binary))); });
  WalkResult serialized = parsed->walk([&](spirv::ModuleOp module) {
    SmallVector<uint32_t> words;
    LogicalResult result = spirv::serialize(module, words);
    modules.emplace_back(words.begin(), words.end());
    return WalkResult(result);
  });
  if (serialized.wasInterrupted())
    return error.as(Verdict::InvalidSpirv);
  // With the kernels gone too, it is the missing entry points that are wrong.
  if (modules.empty() && (output.trim().empty() || anyOpIn(*parsed, llvm::IsaPred<gpu::GPUFuncOp>)))
    return conclude(Verdict::BadInput,
                    "the compiler's output holds no spirv.module and no gpu.binary");
  return modules;
}

/// An error of the verifier on a SPIR-V op is no refusal, since the compiler made that op itself.
llvm::Error unlessInvalid(CheckResult ending, StringRef errors) {
  static const llvm::Regex kVerifierError("^'spirv\\.[A-Z][A-Za-z0-9.]*' op ");
  StringRef first = errors.split("error: ").second.split('\n').first;
  if (ending.verdict == Verdict::Unsupported && kVerifierError.match(first) &&
      !saysItIsLacking(first))
    ending = {Verdict::InvalidSpirv, {Reason::Diagnostic, first.str(), {}, Stage::Compile}};
  return conclude(std::move(ending));
}

/// The module with this entry point, or null.
const SpirvWords *findModule(StringRef kernel, const std::vector<SpirvWords> &modules) {
  auto found = llvm::find_if(modules, [&](const SpirvWords &words) {
    return llvm::any_of(
        spirv_eval::instructionsOf(words), [&](const spirv_eval::Instruction &each) {
          constexpr size_t kBeforeName = 2;
          if (each.op != spv::OpEntryPoint || each.operands.size() <= kBeforeName)
            return false;
          spirv_eval::Words name = each.operands.subspan(kBeforeName);
          return StringRef(reinterpret_cast<const char *>(name.data()), name.size_bytes())
                     .split('\0')
                     .first == kernel;
        });
  });
  return found == modules.end() ? nullptr : &*found;
}

llvm::Error requireEntryPoints(ModuleOp program, const std::vector<SpirvWords> &modules,
                               const Compilation &compilation) {
  auto launches = lowering::launchesByKernel(program);
  for (gpu::GPUFuncOp kernel : llvm::make_first_range(launches)) {
    if (findModule(kernel.getName(), modules))
      continue;
    // A module may be too damaged to show its entry points.
    for (const SpirvWords &module : modules)
      if (llvm::Error error = validate(module, compilation.device.target))
        return error;
    return conclude({Verdict::InvalidSpirv,
                     {Reason::KernelDropped, kernel.getName().str(),
                      input::placeOf(kernel.getLoc()), Stage::Compile}});
  }
  return llvm::Error::success();
}

/// Numbers can reach a kernel only by vksmith's ABI, which shows in its push constants.
LogicalResult writeInterface(gpu::GPUFuncOp original, lowering::KernelModule &copy,
                             const SpirvWords &module) {
  lowering::checkSupport(copy);
  if (copy.wasRefused())
    return failure();
  FailureOr<lowering::KernelInterface> interface = lowering::KernelInterface::of(original, true);
  if (failed(interface))
    return failure();
  runtime::Result<runtime::ShaderInfo> shader = runtime::reflect(module, original.getName());
  if (!interface->parameters.empty() && shader && !shader->hasPushConstants &&
      shader->buffers.size() > interface->buffers.size())
    return emitError(original.getLoc()) << "an outside compiler's kernel can take only static "
                                           "memrefs, unless it follows vksmith's ABI";
  interface->writeTo(copy.module);
  return success();
}

/// It is taken to be a build of upstream's, unless its modules show that it follows our ABI.
class OutsideCompiler : public Toolchain {
public:
  explicit OutsideCompiler(std::string command) : command(std::move(command)) {}

private:
  std::string name() const override { return command; }
  std::string version() const override { return describeVersions(describeVersionOfTool(command)); }
  Traits traits() const override {
    return {.isNoisy = true, .startsProcesses = true, .isUnknown = true};
  }
  const Profile &profile() const override { return stock22Profile(); }
  StringRef secondOpinion() const override { return kOwnPipeline; }
  llvm::Error checkOptionalPass(StringRef pass) const override {
    return llvm::createStringError("an outside compiler has no optional pass '" + pass + "'");
  }
  llvm::Error lower(ModuleOp program, const Compilation &compilation) const override;
  lowering::KernelInterface interfaceOf(Operation *binary, TypeRange types) const override {
    return lowering::KernelInterface::readFrom(binary, types);
  }
  void prepareReproducer(ModuleOp program, const Target &target) const override {
    annotateForUpstream(program, target);
  }
  std::string commandToResume(StringRef file) const override;
  std::optional<StandaloneTest> standaloneTest(ModuleOp program,
                                               const Reproduction &wanted) const override;

  llvm::Expected<std::vector<SpirvWords>> run(ModuleOp program,
                                              const Compilation &compilation) const;
  bool compilesATrivialKernel(MLIRContext &context, const Compilation &compilation) const;

  std::string command;
};

llvm::Expected<std::vector<SpirvWords>> OutsideCompiler::run(ModuleOp program,
                                                             const Compilation &compilation) const {
  annotateForUpstream(program, compilation.target());
  std::string text = input::printedToParse(program),
              folder = compilation.progress.scratchFolder.str();
  llvm::Expected<CommandOutcome> outcome = runCommand(command, text, ".mlir", folder);
  if (!outcome)
    return outcome.takeError();
  if (compilation.passInputs && compilation.passInputs->empty())
    if (std::optional<CommandOutcome> dumped = llvm::expectedToOptional(
            runCommand(withOptFlags(command, kPassInputFlags), text, ".mlir", folder)))
      *compilation.passInputs = passInputsIn(dumped->errors);
  if (llvm::Error error = judgeExit(*outcome, "the compiler", Stage::Compile))
    return unlessInvalid(resultOf(std::move(error)), outcome->errors);
  llvm::Expected<std::vector<SpirvWords>> modules =
      modulesIn(outcome->output, *program.getContext());
  if (modules)
    return modules;
  CheckResult failure = resultOf(modules.takeError());
  if (failure.verdict != Verdict::Unsupported)
    return conclude(std::move(failure));
  // The generic form changes less between versions.
  std::optional<CommandOutcome> generic = llvm::expectedToOptional(
      runCommand(withOptFlags(command, "--mlir-print-op-generic"), text, ".mlir", folder));
  if (!generic || generic->status != 0)
    return conclude(std::move(failure));
  return modulesIn(generic->output, *program.getContext());
}

bool OutsideCompiler::compilesATrivialKernel(MLIRContext &context,
                                             const Compilation &compilation) const {
  OwningOpRef<ModuleOp> program =
      llvm::cantFail(input::loadProgram(context, "probe.mlir", input::kTrivialProgram));
  return !llvm::errorToBool(run(*program, compilation).takeError());
}

llvm::Error OutsideCompiler::lower(ModuleOp program, const Compilation &compilation) const {
  llvm::Expected<std::vector<SpirvWords>> modules = run(program, compilation);
  if (!modules) {
    CheckResult result = resultOf(modules.takeError());
    // A command that is no compiler is the user's mistake. One that fails on this program is not.
    if (result.verdict == Verdict::BadInput &&
        compilesATrivialKernel(*program.getContext(), compilation))
      result = {Verdict::InvalidSpirv,
                {Reason::NoSpirv, result.failure.detail, {}, Stage::Compile}};
    return conclude(std::move(result));
  }
  if (llvm::Error error = requireEntryPoints(program, *modules, compilation))
    return error;

  input::FirstError error(program.getContext());
  auto prepare = [&](gpu::GPUFuncOp original, lowering::KernelModule &copy) {
    return writeInterface(original, copy, *findModule(original.getName(), *modules));
  };
  auto take = [&](gpu::GPUModuleOp holder, const Target &) -> FailureOr<SpirvWords> {
    return *findModule(
        holder->getAttrOfType<SymbolRefAttr>(lowering::attr::kSource).getLeafReference(), *modules);
  };
  if (failed(lowering::isolateKernels(program, compilation.target(), prepare)) ||
      failed(lowering::replaceByBinaries(program, take)))
    return error.as(Verdict::Unsupported);
  return llvm::Error::success();
}

std::string OutsideCompiler::commandToResume(StringRef file) const {
  std::vector<StringRef> tools = optToolsIn(command);
  if (tools.empty())
    return Toolchain::commandToResume(file);
  return llvm::formatv("{0} {1} --pass-pipeline='builtin.module({2},gpu.module({2}))'",
                       tools.back(), shellQuoted(file),
                       "spirv.module(spirv-lower-abi-attrs,spirv-update-vce)");
}

std::optional<StandaloneTest> OutsideCompiler::standaloneTest(ModuleOp program,
                                                              const Reproduction &wanted) const {
  if (endsInPass(wanted.failure))
    return testByExiting(asRunLine(command));
  auto runsOf = [&](StringRef pass) {
    return llvm::count_if(wanted.failure.evidence.passInputs,
                          [&](const PassInput &input) { return input.pass == pass; });
  };
  if (wanted.mustRun()) {
    // Upstream's test pipeline lowers no control flow, and no views, of the host.
    bool isHostPlain = !anyOpIn(program, [](Operation *op) {
      return !op->getParentOfType<gpu::GPUModuleOp>() &&
             isa<RegionBranchOpInterface, OffsetSizeAndStrideOpInterface>(op);
    });
    if (runsOf("gpu-to-llvm") == 0 || !isHostPlain || !suitsRunner(program))
      return std::nullopt;
    return testByRunning(asRunLine(command), wanted);
  }
  auto backwards = llvm::reverse(wanted.failure.evidence.passInputs);
  auto last = llvm::find_if(backwards, [](const PassInput &input) {
    return StringRef(input.pass).starts_with("spirv-");
  });
  if (wanted.failure.verdict != Verdict::InvalidSpirv || last == backwards.end() ||
      runsOf(last->pass) != 1 || StringRef(command).find_first_of("|;&<>") != StringRef::npos)
    return std::nullopt;
  return testByValidating(asRunLine(withOptFlags(command, "--mlir-print-ir-after=" + last->pass)) +
                              " 2>&1 > /dev/null",
                          wanted);
}

} // namespace

std::unique_ptr<Toolchain> createOutsideCompiler(std::string command) {
  return std::make_unique<OutsideCompiler>(std::move(command));
}

} // namespace vksmith::toolchain
