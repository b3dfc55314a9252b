#include "conformance/transform/Fingerprint.h"

#include <bit>

namespace vksmith::transform {
namespace {

using namespace mlir;

/// `numberOf` stands for a value or a block.
template <typename Numbering>
uint64_t digest(Operation *root, Numbering numberOf) {
  constexpr uint64_t kOddMultiplier = 0x9e3779b97f4a7c15;
  uint64_t hash = 0;
  auto mix = [&](uint64_t word) { hash = (std::rotl(hash, 23) ^ word) * kOddMultiplier; };
  auto mixUniqued = [&](auto uniqued) {
    mix(reinterpret_cast<uintptr_t>(uniqued.getAsOpaquePointer()));
  };
  auto mixDefinition = [&](Value value) {
    mix(numberOf(value.getAsOpaquePointer()));
    mixUniqued(value.getType());
  };
  root->walk([&](Operation *op) {
    mixUniqued(op->getName());
    mixUniqued(op->getRawDictionaryAttrs());
    mix(op->hashProperties());
    mix(numberOf(op == root ? nullptr : op->getBlock()));
    for (Value operand : op->getOperands())
      mix(numberOf(operand.getAsOpaquePointer()));
    llvm::for_each(op->getResults(), mixDefinition);
    for (Block *successor : op->getSuccessors())
      mix(numberOf(successor));
    for (Region &region : op->getRegions()) {
      for (Block &block : region) {
        mix(numberOf(&block) + region.getRegionNumber());
        llvm::for_each(block.getArguments(), mixDefinition);
      }
    }
  });
  return hash;
}

} // namespace

llvm::hash_code fingerprintOf(Operation *root) {
  DenseMap<const void *, uint64_t> numbers;
  return digest(root, [&](const void *thing) {
    return numbers.try_emplace(thing, numbers.size()).first->second;
  });
}

uint64_t identityOf(Operation *root) {
  return digest(root, [](const void *thing) { return reinterpret_cast<uintptr_t>(thing); });
}

} // namespace vksmith::transform
