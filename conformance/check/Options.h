// What is under test, and how hard to look.
#pragma once

#include "runtime/DeviceInfo.h"

#include "llvm/Support/JSON.h"

#include <set>

namespace vksmith::check {

struct CheckOptions {
  /// Ignored if there is a `compilerCommand`.
  bool stockPipeline = false;
  std::string compilerCommand;
  /// With those that the program itself asks for.
  std::set<std::string> optionalPasses;
  FeatureSet hiddenFeatures;
  /// A spirv-val to run after the one linked in.
  std::string validatorPath;
  uint64_t stepBudget = 2'000'000'000;
  /// For one compilation or one launch.
  double timeoutSeconds = 30;
  /// Run the SPIR-V on vksmith's own evaluator in place of the driver.
  bool evaluatesSpirv = false;
  /// Run the reference alone.
  bool skipsCompiler = false;
  bool countsOps = false;
  bool gathersEvidence = false;
  /// Give the compiled kernels as evidence::kBinaries.
  bool returnsBinaries = false;
  /// Those of an earlier check of the same program for the same target, to use without compiling.
  std::string binaries;

  bool testsOwnPipeline() const { return !stockPipeline && compilerCommand.empty(); }
  bool runsCommands() const { return !compilerCommand.empty() || !validatorPath.empty(); }
  /// The device's, less the hidden features.
  Target targetFor(Target device) const {
    device.features = device.features.without(hiddenFeatures);
    return device;
  }
};

llvm::json::Value toJSON(const CheckOptions &options);
bool fromJSON(const llvm::json::Value &json, CheckOptions &options, llvm::json::Path path);

} // namespace vksmith::check

namespace vksmith::runtime {
llvm::json::Value toJSON(const DeviceInfo &info);
bool fromJSON(const llvm::json::Value &json, DeviceInfo &info, llvm::json::Path path);
} // namespace vksmith::runtime
