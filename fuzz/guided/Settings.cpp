#include "fuzz/guided/Settings.h"

namespace vksmith::guided {

llvm::Expected<Settings> readSettings(llvm::ArrayRef<const char *> arguments) {
  Settings settings;
  if (const char *device = std::getenv("VKSMITH_DEVICE"))
    settings.device = device;
  for (llvm::StringRef argument : arguments) {
    auto [name, value] = argument.split('=');
    if (!name.consume_front("--"))
      continue;
    bool isPipeline = value.equals_insensitive("stock") || value.equals_insensitive("vksmith");
    if (name == "pipeline" && isPipeline)
      settings.stockPipeline = value.equals_insensitive("stock");
    else if (name == "device" && !value.empty())
      settings.device = value;
    else if (name == "known" && !value.empty())
      settings.knownFolders.push_back(value.str());
    else if (name == "collect" && !value.empty())
      settings.collectFolder = value;
    else
      return llvm::createStringError(
          "cannot use '" + argument +
          "'. The flags are --pipeline=vksmith|stock, --device=NAME, --known=DIR and "
          "--collect=DIR, each with its '='; -help=1 lists libFuzzer's own");
  }
  return settings;
}

} // namespace vksmith::guided
