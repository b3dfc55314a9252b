#include "fuzz/guided/Settings.h"

namespace vksmith::guided {

llvm::Expected<Settings> readSettings(llvm::ArrayRef<const char *> arguments, bool usesDevice) {
  Settings settings;
  if (!usesDevice)
    settings.device = "reference";
  else if (const char *device = std::getenv("VKSMITH_DEVICE"))
    settings.device = device;
  for (llvm::StringRef argument : arguments) {
    auto [name, value] = argument.split('=');
    // libFuzzer's own flags have one dash, and it would only warn of ours.
    bool isOurs =
        name.starts_with("--") ||
        llvm::is_contained({"-pipeline", "-device", "-known", "-known-faults", "-collect"}, name);
    if (!isOurs)
      continue;
    name = name.ltrim('-');
    if (name == "device" && !usesDevice && !value.equals_insensitive("reference"))
      return llvm::createStringError("cannot use '" + argument +
                                     "': only vksmith-fuzz-differential runs on a device");
    if (name == "pipeline" && !llvm::errorToBool(setOption(settings.options, "--pipeline", value)))
      continue;
    if (name == "known-faults") {
      if (llvm::Error error = setOption(settings.options, "--known-faults", value))
        return error;
    } else if (name == "device" && !value.empty())
      settings.device = value;
    else if (name == "known" && !value.empty())
      settings.knownFolders.push_back(value.str());
    else if (name == "collect" && !value.empty())
      settings.collectFolder = value;
    else
      return llvm::createStringError("cannot use '" + argument + "'. " + kFlagsHelp);
  }
  return settings;
}

} // namespace vksmith::guided
