#include "conformance/transform/Validation.h"

#include "conformance/input/Parsing.h"
#include "conformance/transform/OutsideTool.h"
#include "conformance/transform/Transformer.h"
#include "conformance/transform/catalogue/Catalogue.h"

namespace vksmith::transform {

llvm::Error validate(const toolchain::Options &options) {
  if (!options.transforms())
    return llvm::Error::success();
  std::unique_ptr<mlir::MLIRContext> context = input::createContext();
  Progress progress;
  Transformer transformer(*context, progress);
  return transformer.configure(options);
}

bool isCatalogued(llvm::StringRef pass) { return llvm::is_contained(cataloguedPasses(), pass); }

size_t batchSizeFor(const toolchain::Options &options) {
  return options.transformCommand.empty() ? 1 : kMostCasesInBatch;
}

} // namespace vksmith::transform
