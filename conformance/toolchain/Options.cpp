#include "conformance/toolchain/Options.h"

#include "conformance/toolchain/Toolchain.h"
#include "lowering/Pipeline.h"
#include "lowering/forms/Forms.h"
#include "support/Command.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

namespace vksmith::toolchain {
namespace {

using llvm::Error;
using llvm::StringRef;
using Arity = OptionSpec::Arity;
using Role = OptionSpec::Role;
using Values = std::vector<std::string>;

template <std::string Options::*Member>
Error parseText(StringRef value, Options &options) {
  options.*Member = value;
  return Error::success();
}

template <std::string Options::*Member>
Values printText(const Options &options) {
  return {options.*Member};
}

template <std::vector<std::string> Options::*Member>
Error parseAnother(StringRef value, Options &options) {
  (options.*Member).emplace_back(value);
  return Error::success();
}

template <std::vector<std::string> Options::*Member>
Values printEach(const Options &options) {
  return options.*Member;
}

template <std::string Options::*Member>
Error parseNonBlank(StringRef value, Options &options) {
  options.*Member = value.trim();
  return value.trim().empty() ? llvm::createStringError("it is empty") : Error::success();
}

Error parseCompiler(StringRef value, Options &options) {
  if (options.compilerCommand.empty())
    options.compilerCommand = value;
  else
    options.otherCompilers.emplace_back(value);
  return Error::success();
}

Values printCompilers(const Options &options) { return options.compilers(); }

Error parseLabel(StringRef value, Options &options) {
  options.label = value.trim();
  if (StringRef(options.label).find_first_of("\r\n") != StringRef::npos)
    return llvm::createStringError("it has more than one line");
  return Error::success();
}

Error parseTransform(StringRef value, Options &options) {
  return parseNonBlank<&Options::transform>(value.equals_insensitive("random") ? "random" : value,
                                            options);
}

Error parseIndexWidth(StringRef value, Options &options) {
  if (value.getAsInteger(10, options.indexWidth) || (value != "32" && value != "64"))
    return llvm::createStringError("'" + value + "' is neither 32 nor 64");
  return Error::success();
}

Values printIndexWidth(const Options &options) { return {std::to_string(options.indexWidth)}; }

Values passNames() {
  return {std::begin(lowering::optional_pass::kAll), std::end(lowering::optional_pass::kAll)};
}

llvm::Expected<std::string> choose(StringRef value, const Values &names) {
  if (llvm::is_contained(names, value.lower()))
    return value.lower();
  return llvm::createStringError(value + " not in {" + llvm::join(names, ",") + "}");
}

Error parsePipeline(StringRef value, Options &options) {
  return choose(value, builtInNames()).moveInto(options.pipeline);
}

Error parseFeature(StringRef value, Options &options) {
  FeatureSet named;
  Error error = lowering::parseFeatures(value.str()).moveInto(named);
  options.hiddenFeatures = options.hiddenFeatures | named;
  return error;
}

Values printFeatures(const Options &options) {
  Values names;
  options.hiddenFeatures.forEach([&](Feature feature) { names.emplace_back(nameOf(feature)); });
  return names;
}

Error parsePass(StringRef value, Options &options) {
  llvm::Expected<std::string> name = choose(value, passNames());
  if (name)
    options.optionalPasses.insert(*name);
  return name.takeError();
}

Values printPasses(const Options &options) { return {llvm::join(options.optionalPasses, ",")}; }

Error parseForms(StringRef value, Options &options) {
  std::string name = value.trim().lower();
  if (name != "none")
    if (Error error = forms::rulesNamed(name).takeError())
      return error;
  std::set<std::string> names = {name};
  for (StringRef earlier : llvm::split(options.spirvForms, ','))
    names.emplace(earlier);
  names.erase("");
  if (names.size() > 1 && names.contains("none"))
    return llvm::createStringError("'none' cannot go with a form");
  options.spirvForms = llvm::join(names, ",");
  return Error::success();
}

Error parseCompileOnly(StringRef value, Options &options) {
  options.compilesOnly = value == "true";
  return Error::success();
}

Values printCompileOnly(const Options &options) { return {options.compilesOnly ? "true" : ""}; }

Error parseLanes(StringRef value, Options &options) {
  llvm::Expected<std::string> name = choose(value, {"any", "linear"});
  options.assumptions.hasLinearLanes = name && *name == "linear";
  return name.takeError();
}

Values printLanes(const Options &options) {
  return {options.assumptions.hasLinearLanes ? "linear" : "any"};
}

Error parseSubgroupSize(StringRef value, Options &options) {
  constexpr unsigned kLargest = 128;
  unsigned &size = options.assumptions.subgroupSize;
  if (value.getAsInteger(10, size) || !llvm::isPowerOf2_32(size) || size > kLargest)
    return llvm::createStringError("'" + value + "' is not a power of two from 1 to 128");
  return Error::success();
}

Values unlessZero(uint64_t number) { return {number == 0 ? "" : std::to_string(number)}; }

Values printSubgroupSize(const Options &options) {
  return unlessZero(options.assumptions.subgroupSize);
}

Error parseEqualWrites(StringRef value, Options &options) {
  options.assumptions.allowsEqualWrites = value == "true";
  return Error::success();
}

Values printEqualWrites(const Options &options) {
  return {options.assumptions.allowsEqualWrites ? "true" : ""};
}

Error parseCount(StringRef value, uint64_t &count) {
  if (value.getAsInteger(10, count) || count == 0)
    return llvm::createStringError("'" + value + "' is not a whole number from 1 to 2^64 - 1");
  return Error::success();
}

Error parseSampledBlocks(StringRef value, Options &options) {
  return parseCount(value, options.sampledBlocks);
}

Values printSampledBlocks(const Options &options) { return unlessZero(options.sampledBlocks); }

Error parseStepBudget(StringRef value, Options &options) {
  return parseCount(value, options.stepBudget);
}

Values printStepBudget(const Options &options) { return {std::to_string(options.stepBudget)}; }

Error parseTimeout(StringRef value, Options &options) {
  double &seconds = options.timeoutSeconds;
  if (!llvm::to_float(value, seconds) || !std::isfinite(seconds) || seconds <= 0)
    return llvm::createStringError("'" + value + "' is not a positive number of seconds");
  return Error::success();
}

Values printTimeout(const Options &options) {
  constexpr double kLeastPrinted = 0.001;
  return {llvm::formatv("{0:f3}", std::max(options.timeoutSeconds, kLeastPrinted))};
}

const std::vector<drivers::KnownFault> &allFaultsOf(const Options &options) {
  return options.knownFaults ? *options.knownFaults : drivers::recordedFaults();
}

Error parseKnownFaults(StringRef value, Options &options) {
  std::vector<drivers::KnownFault> faults;
  if (!value.equals_insensitive("none")) {
    if (Error error = drivers::readKnownFaults(value.str()).moveInto(faults))
      return error;
    faults.insert(faults.begin(), allFaultsOf(options).begin(), allFaultsOf(options).end());
  }
  options.knownFaults = std::make_shared<std::vector<drivers::KnownFault>>(std::move(faults));
  options.knownFaultSources.emplace_back(value);
  return Error::success();
}

Values printKnownFaults(const Options &options) { return options.knownFaultSources; }

// Journals hold what `print` gives, so a released row's output must not change. A new Setting
// prints nothing at its default, which is what an older journal has for it.
constexpr OptionSpec kSpecs[] = {
    {"--pipeline", "NAME", Role::Toolchain,
     "The lowering to test: vksmith's own, or upstream MLIR's", parsePipeline,
     printText<&Options::pipeline>, Arity::One, nullptr, builtInNames},
    {"--compiler", "COMMAND", Role::Toolchain,
     "A compiler to SPIR-V to test, as a shell command that may use {input} and {output}. Give "
     "more to see which of them also have each finding",
     parseCompiler, printCompilers, Arity::Repeated, "--pipeline"},
    {"--label", "NAME", Role::Toolchain,
     "A name for the build under test, so that the results of two builds can be compared",
     parseLabel, printText<&Options::label>},
    {"--transform", "PIPELINE", Role::Variant,
     "MLIR passes to test against the reference, such as canonicalize,cse; or 'random'",
     parseTransform, printText<&Options::transform>},
    {"--transform-command", "COMMAND", Role::Variant,
     "An opt tool and its passes to test against the reference, as a shell command that may use "
     "{input} and {output}",
     parseNonBlank<&Options::transformCommand>, printText<&Options::transformCommand>, Arity::One,
     "--transform"},
    {"--load-pass-plugin", "FILE", Role::Variant, "A library of passes, as for mlir-opt",
     parseAnother<&Options::passPlugins>, printEach<&Options::passPlugins>, Arity::Repeated},
    {"--load-dialect-plugin", "FILE", Role::Variant, "A library of dialects, as for mlir-opt",
     parseAnother<&Options::dialectPlugins>, printEach<&Options::dialectPlugins>, Arity::Repeated},
    {"--index-width", "BITS", Role::Variant,
     "The width of an index while passes are tested: 32 or 64", parseIndexWidth, printIndexWidth},
    {"--without", "FEATURE", Role::Variant, "Features of the device to hide, such as int8,int16",
     parseFeature, printFeatures, Arity::List},
    {"--passes", "PASS", Role::Variant, "Optional passes to add to the lowering", parsePass,
     printPasses, Arity::List, "--compiler", passNames},
    {"--spirv-forms", "FORM", Role::Variant,
     "Rewrite the SPIR-V in these equivalent forms, or in 'none' or 'all'. By default each case "
     "names its own",
     parseForms, printText<&Options::spirvForms>, Arity::List, "--compiler", forms::formNames},
    {"--spirv-tool", "COMMAND", Role::Variant,
     "A tool from SPIR-V to SPIR-V to test, such as 'spirv-opt -O {input} -o {output}'",
     parseNonBlank<&Options::spirvTool>, printText<&Options::spirvTool>},
    {"--compile-only", "", Role::Variant, "Have the driver compile each kernel, and run nothing",
     parseCompileOnly, printCompileOnly, Arity::Switch},
    {"--lanes", "MAPPING", Role::Variant,
     "'linear' assumes that threads fill subgroups in the order of their ids", parseLanes,
     printLanes, Arity::One, nullptr, nullptr, true},
    {"--subgroup-size", "N", Role::Variant,
     "The subgroup size of the reference, and of the device if it supports that size",
     parseSubgroupSize, printSubgroupSize, Arity::One, nullptr, nullptr, true},
    {"--allow-equal-writes", "", Role::Variant,
     "Do not count it as a race when threads store the same value to one element", parseEqualWrites,
     printEqualWrites, Arity::Switch, nullptr, nullptr, true},
    {"--sample-blocks", "N", Role::Variant,
     "Check only N blocks of each launch: the corners of the grid, and a fixed sample of the rest",
     parseSampledBlocks, printSampledBlocks, Arity::One, nullptr, nullptr, true},
    {"--spirv-val", "PATH", Role::Setting, "Another spirv-val to run after the built-in one",
     parseText<&Options::validatorPath>, printText<&Options::validatorPath>},
    {"--step-budget", "N", Role::Setting,
     "The most ops that the reference may execute. The default applies to each block, and a given "
     "value to the whole program",
     parseStepBudget, printStepBudget},
    {"--timeout", "SECONDS", Role::Setting,
     "Seconds allowed for one compilation, or for one launch of a check", parseTimeout,
     printTimeout},
    {"--known-faults", "FILE", Role::Setting,
     "A JSON file of driver faults to add to the built-in list, or 'none' to ignore that list",
     parseKnownFaults, printKnownFaults, Arity::Repeated},
};

Arguments argumentsWhere(const Options &options, llvm::function_ref<bool(Role)> isWanted) {
  Arguments arguments;
  for (const OptionSpec &spec : kSpecs)
    if (Values values = spec.print(options); isWanted(spec.role) && values != spec.print({}))
      for (std::string &value : values)
        arguments.emplace_back(spec.flag, std::move(value));
  return arguments;
}

const OptionSpec *specOf(StringRef flag) {
  const auto *spec = llvm::find_if(kSpecs, [&](const OptionSpec &row) { return row.flag == flag; });
  return spec == std::end(kSpecs) ? nullptr : spec;
}

std::string forShell(const Arguments &arguments) {
  std::string text;
  for (const auto &[flag, value] : arguments)
    text += " " + flag + (specOf(flag)->arity == Arity::Switch ? "" : "=" + shellQuoted(value));
  return text;
}

} // namespace

std::vector<drivers::KnownFault> Options::knownFaultsOf(const runtime::DeviceInfo &device) const {
  return drivers::knownFaultsOf(device, allFaultsOf(*this));
}

Options Options::withPipeline(StringRef name) const {
  Options others = withCompiler("");
  others.pipeline = name;
  return others;
}

Options Options::withCompiler(StringRef command) const {
  Options others = *this;
  others.compilerCommand = command;
  others.otherCompilers.clear();
  others.label.clear();
  return others;
}

std::vector<std::string> Options::compilers() const {
  Values all = otherCompilers;
  if (!compilerCommand.empty())
    all.insert(all.begin(), compilerCommand);
  return all;
}

Options Options::withoutTransform() const {
  Options others = *this;
  others.transform = others.transformCommand = "";
  others.passPlugins = others.dialectPlugins = {};
  others.indexWidth = Options().indexWidth;
  return others;
}

bool Options::startsProcesses() const {
  return toolchainFor(*this)->traits().startsProcesses || !validatorPath.empty() ||
         !transformCommand.empty() || !spirvTool.empty();
}

Error Options::validate() const {
  if (transform.empty() && !(passPlugins.empty() && dialectPlugins.empty()))
    return llvm::createStringError("a plugin is for --transform");
  if (!transforms() && indexWidth != Options().indexWidth)
    return llvm::createStringError("--index-width is for --transform and --transform-command");
  std::unique_ptr<Toolchain> toolchain = toolchainFor(*this);
  if (!spirvForms.empty() && spirvForms != "none" && !toolchain->traits().takesForms)
    return llvm::createStringError("--spirv-forms is for vksmith's own pipeline");
  for (const std::string &name : optionalPasses)
    if (Error error = toolchain->checkOptionalPass(name))
      return error;
  return Error::success();
}

llvm::ArrayRef<OptionSpec> optionSpecs() { return kSpecs; }

Error setOption(Options &options, StringRef flag, StringRef value) {
  const OptionSpec *spec = specOf(flag);
  if (!spec)
    return llvm::createStringError("there is no option " + flag);
  if (spec->arity != Arity::List)
    return spec->parse(value, options);
  for (StringRef element : llvm::split(value, ','))
    if (Error error = spec->parse(element, options))
      return error;
  return Error::success();
}

Arguments toArguments(const Options &options) {
  return argumentsWhere(options, [](Role) { return true; });
}

llvm::Expected<Options> fromArguments(const Arguments &arguments) {
  Options options;
  for (const auto &[flag, value] : arguments)
    if (Error error = setOption(options, flag, value))
      return error;
  return options;
}

std::string flagsOf(const Options &options) { return forShell(toArguments(options)); }

std::string variantOf(const Options &options) {
  Options shown = options;
  if (!options.label.empty()) {
    shown.transformCommand = shown.spirvTool = "";
    shown.passPlugins = shown.dialectPlugins = {};
  }
  return forShell(argumentsWhere(shown, [](Role role) { return role == Role::Variant; }));
}

std::map<std::string, std::string> settingsOf(const Options &options) {
  std::map<std::string, std::string> settings;
  for (const OptionSpec &spec : kSpecs)
    if (spec.role == Role::Setting)
      settings[spec.flag.str()] = llvm::join(spec.print(options), ",");
  return settings;
}

} // namespace vksmith::toolchain
