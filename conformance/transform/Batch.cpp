#include "conformance/transform/Batch.h"

#include "mlir/IR/AttrTypeSubElements.h"
#include "llvm/ADT/SetVector.h"

namespace vksmith::transform {
namespace {

using namespace mlir;

std::string prefixOf(size_t index) { return "case" + std::to_string(index) + "_"; }

StringRef nameOf(Operation *op) {
  auto name = op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
  return name ? name.getValue() : "";
}

/// Of an op in the module's body. Inside a gpu.module, names are that module's own.
void rename(Operation *op, function_ref<std::string(StringRef)> newName) {
  MLIRContext *context = op->getContext();
  if (StringRef name = nameOf(op); !name.empty())
    SymbolTable::setSymbolName(op, newName(name));
  if (op->hasTrait<OpTrait::SymbolTable>())
    return;
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](SymbolRefAttr reference) {
    Attribute renamed = SymbolRefAttr::get(context, newName(reference.getRootReference()),
                                           reference.getNestedReferences());
    return std::pair(renamed, WalkResult::skip());
  });
  replacer.recursivelyReplaceElementsIn(op);
}

SmallVector<Operation *> opsOfCase(ModuleOp merged, const SymbolTable &symbols, StringRef prefix) {
  llvm::SetVector<Operation *> reached;
  for (Operation &op : *merged.getBody())
    if (nameOf(&op).starts_with(prefix))
      reached.insert(&op);
  for (size_t next = 0; next < reached.size(); ++next) {
    if (reached[next]->hasTrait<OpTrait::SymbolTable>())
      continue;
    reached[next]->walk([&](Operation *op) {
      op->getAttrDictionary().walk([&](SymbolRefAttr reference) {
        if (Operation *symbol = symbols.lookup(reference.getRootReference()))
          reached.insert(symbol);
      });
    });
  }
  SmallVector<Operation *> ops = reached.takeVector();
  llvm::sort(ops, [](Operation *a, Operation *b) { return a->isBeforeInBlock(b); });
  return ops;
}

} // namespace

Program merge(ArrayRef<ModuleOp> programs) {
  Program merged = ModuleOp::create(programs.front()->getLoc());
  merged.get()->setDiscardableAttrs(programs.front()->getDiscardableAttrDictionary());
  for (auto [index, program] : llvm::enumerate(programs)) {
    for (Operation &op : *ModuleOp(program).getBody()) {
      Operation *copy = op.clone();
      merged->push_back(copy);
      rename(copy, [&](StringRef name) { return prefixOf(index) + name.str(); });
    }
  }
  return merged;
}

std::vector<Program> split(ModuleOp merged, ArrayRef<ModuleOp> programs) {
  SymbolTable symbols(merged);
  std::vector<Program> parts;
  for (auto [index, program] : llvm::enumerate(programs)) {
    Program &part = parts.emplace_back(ModuleOp::create(program->getLoc()));
    part.get()->setAttrs(program->getAttrDictionary());
    std::string prefix = prefixOf(index);
    for (Operation *op : opsOfCase(merged, symbols, prefix)) {
      Operation *copy = op->clone();
      part->push_back(copy);
      rename(copy, [&](StringRef name) {
        name.consume_front(prefix);
        return name.str();
      });
    }
  }
  return parts;
}

} // namespace vksmith::transform
