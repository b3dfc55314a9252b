// What SPIR-V's instructions do to one scalar.
#pragma once

#include "conformance/spirv/Module.h"
#include "conformance/verdict/Failure.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/MathExtras.h"

#include <spirv/unified1/GLSL.std.450.h>

namespace vksmith::spirv_eval {

/// Bits are tracked one by one, since a narrow element may share a word with unwritten ones.
struct Scalar {
  uint64_t bits = 0;      ///< Zero-extended.
  uint64_t undefined = 0; ///< A mask.
  uint32_t origin = 0;    ///< The index of the instruction that made them undefined.
};

inline uint64_t maskOf(unsigned width) { return llvm::maskTrailingOnes<uint64_t>(width); }

/// Calls `visit(pointer, type, index)` for each scalar of the value at `pointer`.
template <typename Visit>
void forEachScalar(Scalar pointer, const Type &type, uint64_t first, const Visit &visit) {
  if (!type.element && type.members.empty())
    return type.scalars == 0 ? void() : visit(pointer, type, first);
  for (uint64_t index = 0; index < (type.element ? type.length : type.members.size()); ++index) {
    const Type::Member member = type.memberAt(index);
    forEachScalar({pointer.bits + member.byteOffset, pointer.undefined, pointer.origin},
                  *member.type, first + member.firstScalar, visit);
  }
}

/// A core opcode, or `glsl` of an extended instruction.
using Opcode = uint32_t;
constexpr Opcode glsl(uint32_t instruction) { return 0x10000 + instruction; }

struct ScalarOp {
  Opcode code = spv::OpNop;
  unsigned width = 0; ///< Of the first operand.
  unsigned resultWidth = 0;
  FloatFormat format = {}, resultFormat = {}; ///< Where they are floats.
  bool noSignedWrap = false, noUnsignedWrap = false;
  uint32_t rounding = spv::FPRoundingModeRTE;
};

struct ScalarResult {
  enum class Fault : uint8_t { None, UndefinedValue, UndefinedBehaviour };
  uint64_t bits = 0;
  Fault fault = Fault::None;
  Reason why = {};
};

inline ScalarResult undefinedIf(bool condition, Reason why, uint64_t bits) {
  return {bits, condition ? ScalarResult::Fault::UndefinedValue : ScalarResult::Fault::None, why};
}
inline ScalarResult undefinedBehaviour(Reason why) {
  return {0, ScalarResult::Fault::UndefinedBehaviour, why};
}

constexpr size_t kMaxScalarOperands = 4;
using ScalarBits = std::array<uint64_t, kMaxScalarOperands>;

/// Each is empty for an op that is not its own. The result may have bits beyond its width.
std::optional<ScalarResult> applyIntegerOp(const ScalarOp &op, const ScalarBits &operands);
std::optional<ScalarResult> applyFloatOp(const ScalarOp &op, const ScalarBits &operands);

/// The result's undefined bits, where some of the operands' are.
uint64_t spreadUndefined(const ScalarOp &op, llvm::ArrayRef<Scalar> operands);

double decodeFloat(uint64_t bits, FloatFormat format);
uint64_t encodeFloat(double number, FloatFormat format);
/// Whether SignedZeroInfNanPreserve covers it.
bool canPreserveSpecials(Opcode code);
/// Whether DenormPreserve covers it.
bool canPreserveDenormals(Opcode code);
/// Whether it only picks or rearranges its operands' scalars.
bool movesWithinRegisters(Opcode code);

} // namespace vksmith::spirv_eval
