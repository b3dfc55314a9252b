#include "conformance/check/Options.h"

#include "conformance/check/Verdict.h"

#include "llvm/ADT/StringExtras.h"

#include <bit>

namespace json = llvm::json;

namespace vksmith::check {

// Commands and paths are bytes, which JSON strings cannot hold.
json::Value toJSON(const CheckOptions &options) {
  return json::Object{{"stock", options.stockPipeline},
                      {"compiler", llvm::toHex(options.compilerCommand)},
                      {"passes", json::Array(options.optionalPasses)},
                      {"hidden", options.hiddenFeatures.bits()},
                      {"validator", llvm::toHex(options.validatorPath)},
                      {"steps", options.stepBudget},
                      {"timeout", options.timeoutSeconds},
                      {"evaluates", options.evaluatesSpirv},
                      {"skips", options.skipsCompiler},
                      {"counts", options.countsOps},
                      {"evidence", options.gathersEvidence},
                      {"returns", options.returnsBinaries},
                      {"binaries", options.binaries}};
}

bool fromJSON(const json::Value &value, CheckOptions &options, json::Path path) {
  json::ObjectMapper object(value, path);
  std::vector<std::string> passes;
  std::string compiler, validator;
  uint64_t hidden = 0;
  if (!object || !object.map("passes", passes) || !object.map("hidden", hidden) ||
      !object.map("compiler", compiler) || !object.map("validator", validator))
    return false;
  options.optionalPasses = {passes.begin(), passes.end()};
  options.hiddenFeatures = FeatureSet::fromBits(hidden);
  options.compilerCommand = llvm::fromHex(compiler);
  options.validatorPath = llvm::fromHex(validator);
  return object.map("stock", options.stockPipeline) && object.map("steps", options.stepBudget) &&
         object.map("timeout", options.timeoutSeconds) &&
         object.map("evaluates", options.evaluatesSpirv) &&
         object.map("skips", options.skipsCompiler) && object.map("counts", options.countsOps) &&
         object.map("evidence", options.gathersEvidence) &&
         object.map("returns", options.returnsBinaries) && object.map("binaries", options.binaries);
}

} // namespace vksmith::check

namespace vksmith::runtime {

using TargetWords = std::array<uint32_t, sizeof(Target) / sizeof(uint32_t)>;

json::Value toJSON(const DeviceInfo &info) {
  return json::Object{{"name", check::textToJson(info.name)},
                      {"driver", check::textToJson(info.driver)},
                      {"kind", static_cast<int>(info.kind)},
                      {"target", json::Array(std::bit_cast<TargetWords>(info.target))}};
}

bool fromJSON(const json::Value &value, DeviceInfo &info, json::Path path) {
  json::ObjectMapper object(value, path);
  std::vector<uint64_t> numbers;
  TargetWords words;
  int kind = 0;
  if (!object || !object.map("kind", kind) || !object.map("target", numbers) ||
      numbers.size() != words.size())
    return false;
  llvm::copy(numbers, words.begin());
  info.kind = static_cast<DeviceKind>(kind);
  info.target = std::bit_cast<Target>(words);
  return object.map("name", info.name) && object.map("driver", info.driver);
}

} // namespace vksmith::runtime
