// What mlir-opt's --load-pass-plugin looks for.
#include "vksmith/lowering.h"

#include "mlir/Tools/Plugins/PassPlugin.h"

extern "C" [[gnu::visibility("default")]] mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "vksmith", VKSMITH_VERSION, vksmith::registerPasses};
}
