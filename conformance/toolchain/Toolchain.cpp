#include "conformance/toolchain/Toolchain.h"

#include "conformance/toolchain/Implementations.h"
#include "support/Command.h"
#include "support/Debug.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Config/llvm-config.h"

#include <spirv-tools/libspirv.h>

namespace vksmith::toolchain {
namespace {

struct BuiltIn {
  llvm::StringLiteral name;
  std::unique_ptr<Toolchain> (*create)();
};

constexpr BuiltIn kBuiltIns[] = {{kOwnPipeline, createOwnToolchain},
                                 {kStockPipeline, createStockToolchain}};

} // namespace

std::string Toolchain::version() const { return describeVersions(); }

reference::Promises Toolchain::promises(const Target &target, FeatureSet declared) const {
  reference::Promises promises;
  promises.keepsFloatMeaning = false;
  promises.subgroupSize = target.subgroupSize;
  promises.subgroupsReconverge = declared.has(Feature::SubgroupReconvergence);
  kFloatTypes.forEach([&](ElementType type) {
    promises.floatsOf(type) = {preservesSpecials(type, declared), roundsToNearest(type, declared),
                               declared.has(floatControlsOf(type)->preserveDenormals)};
  });
  return promises;
}

std::string Toolchain::commandToResume(llvm::StringRef file) const {
  return "cat " + shellQuoted(file);
}

void Toolchain::prepareReproducer(mlir::ModuleOp, const Target &) const {}

std::optional<StandaloneTest> Toolchain::standaloneTest(mlir::ModuleOp,
                                                        const Reproduction &) const {
  return std::nullopt;
}

bool endsInPass(const CheckResult &result) {
  return result.verdict == Verdict::CompilerCrash ||
         (result.verdict == Verdict::InvalidSpirv && result.failure.stage == Stage::Compile &&
          result.failure.reason == Reason::Diagnostic);
}

std::vector<std::string> builtInNames() {
  std::vector<std::string> names;
  for (const BuiltIn &builtIn : kBuiltIns)
    names.emplace_back(builtIn.name);
  return names;
}

std::unique_ptr<Toolchain> toolchainFor(const Options &options) {
  if (!options.compilerCommand.empty())
    return createOutsideCompiler(options.compilerCommand);
  const auto *chosen =
      llvm::find_if(kBuiltIns, [&](const BuiltIn &row) { return row.name == options.pipeline; });
  VKSMITH_ASSERT(chosen != std::end(kBuiltIns), "--pipeline takes only built-in names");
  return chosen->create();
}

std::string describeVersions(llvm::StringRef tested) {
  return "vksmith " VKSMITH_VERSION ", " +
         (tested.empty() ? "MLIR " LLVM_VERSION_STRING : tested.str()) + ", SPIRV-Tools " +
         spvSoftwareVersionString();
}

} // namespace vksmith::toolchain
