// What is under test, and how hard to look. Each option is a member here and a row of the table in
// Options.cpp, from which it reaches the command line, the worker, the journal and reports.
#pragma once

#include "conformance/drivers/KnownFaults.h"
#include "conformance/reference/Reference.h"
#include "conformance/verdict/Evidence.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <map>
#include <set>

namespace vksmith::toolchain {

struct Options {
  /// The name of a built-in toolchain. Ignored if there is a `compilerCommand`.
  std::string pipeline = "vksmith";
  std::string compilerCommand;
  /// Not under test, but asked whether they have each finding too.
  std::vector<std::string> otherCompilers;
  /// In results, it stands for the toolchain, and for a tool or plugin of the user's.
  std::string label;
  /// Passes to judge against the reference before any lowering, or "random".
  std::string transform;
  /// An opt tool to judge in their place.
  std::string transformCommand;
  std::vector<std::string> passPlugins, dialectPlugins;
  /// Of an index in a kernel, while passes are judged.
  unsigned indexWidth = 64;
  FeatureSet hiddenFeatures;
  /// With those that the program itself asks for.
  std::set<std::string> optionalPasses;
  /// In place of those that the program asks for: "none", or names with commas between them.
  std::string spirvForms;
  /// A tool from SPIR-V to SPIR-V that gets each module.
  std::string spirvTool;
  /// The driver builds each pipeline, and runs nothing.
  bool compilesOnly = false;
  reference::Assumptions assumptions;
  /// Of each launch, only so many blocks are checked. 0 means all.
  uint64_t sampledBlocks = 0;
  /// A spirv-val to run after the one linked in.
  std::string validatorPath;
  uint64_t stepBudget = 2'000'000'000;
  /// For one compilation or one launch.
  double timeoutSeconds = 30;
  /// What --known-faults was given, in order, and the faults that come of it.
  std::vector<std::string> knownFaultSources;
  std::shared_ptr<const std::vector<drivers::KnownFault>> knownFaults;

  /// The device's, less the hidden features.
  Target targetFor(Target device) const {
    device.features = device.features.without(hiddenFeatures);
    return device;
  }
  std::vector<drivers::KnownFault> knownFaultsOf(const runtime::DeviceInfo &device) const;
  /// These options, with a built-in toolchain in place of the one chosen.
  Options withPipeline(llvm::StringRef name) const;
  /// The same, with an outside compiler.
  Options withCompiler(llvm::StringRef command) const;
  /// These options, with another --spirv-tool or with none.
  Options withTool(llvm::StringRef command) const {
    Options others = *this;
    others.spirvTool = command;
    return others;
  }
  /// The one under test, and then the others. Empty for a built-in toolchain.
  std::vector<std::string> compilers() const;
  bool transforms() const { return !transform.empty() || !transformCommand.empty(); }
  /// These options, with no passes before the toolchain.
  Options withoutTransform() const;
  bool startsProcesses() const;
  /// Refuses options that do not go together.
  llvm::Error validate() const;
};

/// Takes the place of a kernel's module, after its forms and before any tool.
struct Substitute {
  KernelSpirv module = {};
  /// Those of spirv-opt, to run on it first.
  std::vector<std::string> passes = {};

  friend auto fieldsOf(Substitute &s) { return std::tie(s.module, s.passes); }
};

struct OptionSpec {
  /// Where a journal has it.
  enum class Role : uint8_t {
    /// It chooses the toolchain, whose name stands for it.
    Toolchain,
    /// It makes results another subject's, which are not compared with those without it.
    Variant,
    /// It must only agree between shards, and on resuming.
    Setting,
  };
  enum class Arity : uint8_t {
    One,
    /// Each use adds to the last.
    Repeated,
    /// The same, and it takes values separated by commas.
    List,
    /// It takes no value on the command line, and has "true" once given.
    Switch,
  };
  llvm::StringLiteral flag, valueName;
  Role role;
  llvm::StringLiteral help;
  llvm::Error (*parse)(llvm::StringRef value, Options &options);
  /// A value for each time that the flag is to be given.
  std::vector<std::string> (*print)(const Options &options);
  Arity arity = Arity::One;
  /// A flag further up the table that cannot go with it.
  const char *excludes = nullptr;
  /// For the help, where there are few.
  std::vector<std::string> (*choices)() = nullptr;
  /// Generated cases and the suite have no need of it.
  bool isForUsersPrograms = false;
};

llvm::ArrayRef<OptionSpec> optionSpecs();

llvm::Error setOption(Options &options, llvm::StringRef flag, llvm::StringRef value);

/// Flags and their values, for the options that are not at their defaults.
using Arguments = std::vector<std::pair<std::string, std::string>>;
Arguments toArguments(const Options &options);
llvm::Expected<Options> fromArguments(const Arguments &arguments);

/// For a shell, each after a space: the flags of a command that repeats a failure.
std::string flagsOf(const Options &options);
/// The same for the options whose role is Variant, less those that a label stands for.
std::string variantOf(const Options &options);
/// By flag, the values of those whose role is Setting.
std::map<std::string, std::string> settingsOf(const Options &options);

} // namespace vksmith::toolchain
