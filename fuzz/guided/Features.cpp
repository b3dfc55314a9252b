#include "fuzz/guided/Features.h"

#include "conformance/check/Checker.h"
#include "conformance/spirv/Instructions.h"
#include "conformance/transform/Coverage.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/StableHashing.h"

namespace vksmith::guided {

using namespace mlir;
using spirv_eval::Id;
using spirv_eval::Instruction;

namespace {

template <typename... Parts>
uint64_t mix(Parts... parts) {
  return llvm::stable_hash_combine({static_cast<uint64_t>(parts)...});
}

/// Sizes are left out, since each new one would count as progress.
uint64_t codeOf(Type type) {
  uint64_t kind = llvm::xxh3_64bits(type.getAbstractType().getName());
  if (auto shaped = dyn_cast<ShapedType>(type))
    return mix(kind, codeOf(shaped.getElementType()));
  return mix(kind, type.isIntOrFloat() ? type.getIntOrFloatBitWidth() : 0);
}

uint64_t codeOf(Operation *op) {
  // An operand may be gone in the middle of a conversion.
  Value operand = op->getNumOperands() == 0 ? nullptr : op->getOperand(0);
  return mix(llvm::xxh3_64bits(op->getName().getStringRef()),
             operand ? codeOf(operand.getType()) : 0,
             op->getNumResults() == 0 ? 0 : codeOf(op->getResult(0).getType()));
}

class SpirvReader {
public:
  explicit SpirvReader(llvm::DenseSet<uint64_t> &features) : features(features) {}

  void read(const Instruction &instruction) {
    auto [op, type, result, operands, offset] = instruction;
    if (op == spv::OpTypeInt || op == spv::OpTypeFloat)
      definitions[result].type = mix(op, operands[0]);
    else if (op == spv::OpTypeVector)
      definitions[result].type = mix(op, definitions.lookup(operands[0]).type);
    else if (op == spv::OpTypePointer)
      definitions[result].type = mix(op, operands[0], definitions.lookup(operands[1]).type);
    else if (op == spv::OpLoopMerge || op == spv::OpSelectionMerge)
      enter(op, operands[0]);
    else if (op == spv::OpLabel && !constructs.empty() && constructs.back().merge == result)
      constructs.pop_back();
    else if (op == spv::OpCapability)
      features.insert(mix(op, operands[0]));
    else if (op == spv::OpExtInst)
      use(mix(op, operands[1]), instruction, operands.subspan(2));
    else if (op >= spv::OpGroupNonUniformIAdd && op <= spv::OpGroupNonUniformLogicalXor)
      use(mix(op, operands[1]), instruction, operands.subspan(2));
    else
      // The operands of a constant are no ids.
      use(op, instruction, op == spv::OpConstant || type == 0 ? operands.first(0) : operands);
  }

private:
  struct Definition {
    uint64_t opcode = 0, type = 0;
  };
  struct Construct {
    spv::Op kind;
    Id merge;
  };

  uint64_t nesting(size_t depth) const {
    uint64_t path = 0;
    for (const Construct &construct : ArrayRef(constructs).take_back(depth))
      path = mix(path, construct.kind);
    return path;
  }

  void enter(spv::Op kind, Id merge) {
    constexpr size_t kDeepest = 6;
    constructs.push_back({kind, merge});
    features.insert(nesting(kDeepest));
  }

  void use(uint64_t opcode, const Instruction &instruction, spirv_eval::Words operands) {
    uint64_t type = definitions.lookup(instruction.type).type;
    Definition first = operands.empty() ? Definition() : definitions.lookup(operands[0]);
    features.insert(mix(opcode, type, first.type));
    features.insert(mix(opcode, first.opcode));
    features.insert(mix(opcode, nesting(2)));
    if (instruction.result != 0)
      definitions[instruction.result] = {opcode, instruction.type == 0 ? opcode : type};
  }

  llvm::DenseSet<uint64_t> &features;
  llvm::DenseMap<uint64_t, Definition> definitions;
  std::vector<Construct> constructs;
};

} // namespace

class Features::Observer : public toolchain::CompileObserver {
public:
  explicit Observer(Features &features) : reached(features.reached) {}

  void beforePass(StringRef, Operation *) override {}
  // Most of our own passes rewrite without patterns.
  void afterPass(StringRef pass, Operation *root) override {
    uint64_t name = llvm::xxh3_64bits(pass);
    root->walk([&](Operation *op) { reached[kLowering].insert(mix(name, codeOf(op))); });
  }
  void beforePattern(StringRef pattern, Operation *op) override {
    reached[kLowering].insert(mix(llvm::xxh3_64bits(pattern), codeOf(op)));
  }
  void beforeValidation(ArrayRef<uint32_t> spirv) override {
    SpirvReader reader(reached[kSpirv]);
    for (const Instruction &instruction : spirv_eval::instructionsOf({spirv.data(), spirv.size()}))
      reader.read(instruction);
  }

private:
  decltype(Features::reached) &reached;
};

Features::Features() : observer(std::make_unique<Observer>(*this)) {}
Features::~Features() = default;

void Features::listenTo(check::Hooks &hooks) {
  hooks.observer = observer.get();
  hooks.onOperand = [this](Operation *op, unsigned operand, uint32_t kinds) {
    uint64_t code = codeOf(op);
    for (; kinds != 0; kinds &= kinds - 1)
      reached[kBoundary].insert(mix(code, operand, std::countr_zero(kinds)));
  };
}

void Features::addRewrites(const std::map<std::string, uint64_t> &executed) {
  constexpr int kMostBits = 3;
  for (const auto &[key, count] : executed)
    if (transform::isCoverageKey(key))
      reached[kRewrite].insert(
          mix(llvm::xxh3_64bits(key), std::min(llvm::bit_width(count), kMostBits)));
}

void Features::clear() {
  for (llvm::DenseSet<uint64_t> &features : reached)
    features.clear();
}

} // namespace vksmith::guided
