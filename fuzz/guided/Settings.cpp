#include "fuzz/guided/Settings.h"

#include "conformance/transform/Pipeline.h"
#include "conformance/transform/Validation.h"
#include "fuzz/campaign/Cases.h"

namespace vksmith::guided {

llvm::Expected<Settings> readSettings(llvm::ArrayRef<const char *> arguments, Tested tested) {
  bool usesDevice = tested == Tested::Differential, transforms = tested == Tested::Transform;
  Settings settings;
  if (transforms) {
    settings.options.transform = transform::kRandom;
    settings.options.timeoutSeconds = campaign::kPassSeconds;
  }
  if (!usesDevice)
    settings.device = "reference";
  else if (const char *device = std::getenv("VKSMITH_DEVICE"))
    settings.device = device;
  for (llvm::StringRef argument : arguments) {
    auto [name, value] = argument.split('=');
    // libFuzzer's own flags have one dash, and it would only warn of ours.
    bool isOurs =
        name.starts_with("--") ||
        llvm::is_contained(
            {"-pipeline", "-device", "-known", "-known-faults", "-collect", "-transform"}, name);
    if (!isOurs)
      continue;
    name = name.ltrim('-');
    if (name == "device" && !usesDevice && !value.equals_insensitive("reference"))
      return llvm::createStringError("cannot use '" + argument +
                                     "': only vksmith-fuzz-differential runs on a device");
    if (name == "pipeline" && !transforms &&
        !llvm::errorToBool(setOption(settings.options, "--pipeline", value)))
      continue;
    if (transforms ? llvm::is_contained({"transform", "index-width", "load-pass-plugin",
                                         "load-dialect-plugin", "timeout"},
                                        name)
                   : name == "known-faults") {
      if (llvm::Error error = setOption(settings.options, ("--" + name).str(), value))
        return error;
    } else if (name == "device" && !value.empty())
      settings.device = value;
    else if (name == "known" && !value.empty())
      settings.knownFolders.push_back(value.str());
    else if (name == "collect" && !value.empty())
      settings.collectFolder = value;
    else
      return llvm::createStringError("cannot use '" + argument + "'. " +
                                     (transforms ? kTransformFlagsHelp : kFlagsHelp));
  }
  if (llvm::Error error = transform::validate(settings.options))
    return error;
  return settings;
}

} // namespace vksmith::guided
