#include "conformance/transform/Plugins.h"

#include "support/Command.h"

#include "mlir/IR/MLIRContext.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

#include <mutex>

namespace vksmith::transform {

llvm::Error loadPlugins(const toolchain::Options &options, mlir::MLIRContext &context) {
  static std::mutex mutex;
  static std::set<std::string> passPlugins;
  static std::map<std::string, mlir::DialectRegistry> dialectPlugins;
  std::scoped_lock lock(mutex);
  auto cannotLoad = [](const std::string &path, llvm::Error error) {
    return llvm::createStringError("cannot load the plugin " + path + ": " +
                                   llvm::toString(std::move(error)));
  };
  for (const std::string &path : options.dialectPlugins) {
    if (!dialectPlugins.contains(path)) {
      llvm::Expected<mlir::DialectPlugin> plugin = mlir::DialectPlugin::load(path);
      if (!plugin)
        return cannotLoad(path, plugin.takeError());
      plugin->registerDialectRegistryCallbacks(dialectPlugins[path]);
    }
    context.appendDialectRegistry(dialectPlugins[path]);
  }
  for (const std::string &path : options.passPlugins) {
    if (passPlugins.contains(path))
      continue;
    llvm::Expected<mlir::PassPlugin> plugin = mlir::PassPlugin::load(path);
    if (!plugin)
      return cannotLoad(path, plugin.takeError());
    plugin->registerPassRegistryCallbacks();
    passPlugins.insert(path);
  }
  return llvm::Error::success();
}

std::string pluginFlagsOf(const toolchain::Options &options) {
  std::string flags;
  for (const std::string &path : options.dialectPlugins)
    flags += " --load-dialect-plugin=" + shellQuoted(path);
  for (const std::string &path : options.passPlugins)
    flags += " --load-pass-plugin=" + shellQuoted(path);
  return flags;
}

} // namespace vksmith::transform
