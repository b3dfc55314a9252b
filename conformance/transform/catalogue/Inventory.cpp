#include "conformance/transform/catalogue/Inventory.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

namespace vksmith::transform {

using llvm::StringRef;

namespace {

/// Printing a type costs too much to do for each draw.
bool isSpelt(mlir::Type type, StringRef spelling) {
  if (type.isIndex() || type.isBF16())
    return spelling == (type.isIndex() ? "index" : "bf16");
  unsigned width = 0;
  return type.isIntOrFloat() && spelling.consume_front(type.isInteger() ? "i" : "f") &&
         llvm::to_integer(spelling, width) && width == type.getIntOrFloatBitWidth();
}

} // namespace

Inventory::Inventory(mlir::Operation *program) {
  program->walk([&](mlir::Operation *op) {
    for (StringRef name : {op->getName().getStringRef(), op->getName().getDialectNamespace()}) {
      Uses &uses = byName[name];
      ++uses.count;
      for (mlir::Type type : op->getOperandTypes())
        uses.elementTypes.insert(mlir::getElementTypeOrSelf(type));
      for (mlir::Type type : op->getResultTypes())
        uses.elementTypes.insert(mlir::getElementTypeOrSelf(type));
    }
  });
}

bool Inventory::hasAnyOf(StringRef words) const {
  return llvm::any_of(llvm::split(words, ' '), [&](StringRef word) { return has(word); });
}

bool Inventory::has(StringRef word) const {
  auto [typed, times] = word.split('*');
  auto [name, spelling] = typed.split(':');
  auto found = byName.find(name);
  unsigned least = 1;
  if (found == byName.end() || (!times.empty() && !llvm::to_integer(times, least)))
    return false;
  auto isWanted = [&](mlir::Type type) { return isSpelt(type, spelling); };
  return found->second.count >= least &&
         (spelling.empty() || llvm::any_of(found->second.elementTypes, isWanted));
}

} // namespace vksmith::transform
