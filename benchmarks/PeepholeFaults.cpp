// Each fault is a rewrite of two instructions that is wrong for one constant, or one kind of them.
#include "benchmarks/PlantedFaults.h"
#include "lowering/forms/Module.h"

#include <bit>

namespace vksmith::benchmarks {
namespace {

using enum spv::Op;
using forms::Instruction;

/// An instruction of the core, or of GLSL.std.450.
struct Kind {
  Kind(spv::Op op) : op(op) {}
  Kind(GLSLstd450 extended) : op(OpExtInst), extended(extended) {}

  bool matches(const Instruction &instruction) const {
    return instruction.op == op && (op != OpExtInst || instruction[1] == extended);
  }

  spv::Op op;
  uint32_t extended = 0;
};

/// Where `outer` takes the result of `inner`, and either has a constant of 32 bits that
/// `isTrigger`, the inner instruction is passed over.
struct Peephole {
  const char *name;
  Kind outer, inner;
  std::function<bool(uint32_t)> isTrigger;

  bool plant(forms::Module &module) const {
    auto isConstant = [&](forms::Id id) { return module.definitionOf(id).op == OpConstant; };
    auto hasTrigger = [&](const Instruction &instruction) {
      return llvm::any_of(instruction.inputs(), [&](forms::Id id) {
        return isConstant(id) && module.widthOf(module.typeOf(id)) == 32 &&
               isTrigger(module.definitionOf(id)[0]);
      });
    };
    bool isPlanted = false;
    module.forEachInstruction([&](Instruction &instruction) {
      if (!outer.matches(instruction))
        return;
      for (forms::Operand &operand : instruction.operands) {
        const Instruction &source = module.definitionOf(operand.word);
        if (!operand.isId || !inner.matches(source) ||
            !(hasTrigger(instruction) || hasTrigger(source)))
          continue;
        llvm::SmallVector<forms::Id, 4> inputs = source.inputs();
        if (auto *variable = llvm::find_if_not(inputs, isConstant); variable != inputs.end()) {
          operand.word = *variable;
          isPlanted = true;
        }
      }
    });
    return isPlanted;
  }
};

auto is(uint32_t wanted) {
  return [=](uint32_t number) { return number == wanted; };
}

bool isPowerOfTwo(uint32_t number) { return number > 2 && std::has_single_bit(number); }

} // namespace

std::vector<PlantedFault> peepholeFaults() {
  const Peephole peepholes[] = {
      {"pair.lshr-of-shl-by-16", OpShiftRightLogical, OpShiftLeftLogical, is(16)},
      {"pair.ashr-of-shl-by-24", OpShiftRightArithmetic, OpShiftLeftLogical, is(24)},
      {"pair.mask-of-ashr-by-31", OpBitwiseAnd, OpShiftRightArithmetic, is(31)},
      {"pair.byte-mask-of-or", OpBitwiseAnd, OpBitwiseOr, is(0xff)},
      {"pair.sdiv-of-product-by-power", OpSDiv, OpIMul, isPowerOfTwo},
      {"pair.udiv-of-lshr-by-3", OpUDiv, OpShiftRightLogical, is(3)},
      {"pair.umod-of-sum-by-power", OpUMod, OpIAdd, isPowerOfTwo},
      {"pair.product-of-complement", OpIMul, OpBitwiseXor, is(~0U)},
      {"pair.smin-of-smax-with-1", GLSLstd450SMin, GLSLstd450SMax, is(1)},
      {"pair.umax-of-difference-with-0", GLSLstd450UMax, OpISub, is(0)},
      {"pair.slt-of-sum-with-minus-1", OpSLessThan, OpIAdd, is(~0U)},
      {"pair.floor-of-sum-with-half", GLSLstd450Floor, OpFAdd, is(std::bit_cast<uint32_t>(0.5F))},
  };
  std::vector<PlantedFault> faults;
  for (const Peephole &peephole : peepholes)
    faults.push_back({peephole.name, [peephole](FaultyLaunch &faulty) {
                        auto module = llvm::expectedToOptional(forms::Module::parse(faulty.spirv));
                        if (!module || !peephole.plant(*module))
                          return false;
                        faulty.spirv = module->write();
                        return true;
                      }});
  return faults;
}

} // namespace vksmith::benchmarks
