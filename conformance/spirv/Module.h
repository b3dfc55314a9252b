// A valid SPIR-V module, indexed for the evaluator.
#pragma once

#include "conformance/spirv/Instructions.h"
#include "runtime/Device.h"
#include "target/ElementType.h"

#include "llvm/ADT/DenseMap.h"

namespace vksmith::spirv_eval {

/// A value is its scalars in order. A pointer is a scalar of 64 bits, and a boolean has one bit.
struct Type {
  struct Member {
    const Type *type;
    uint64_t byteOffset, firstScalar;
  };
  bool isFloat = false;
  FloatFormat format;            ///< Of floats only.
  unsigned width = 0;            ///< Of a scalar, or of a vector's elements.
  const Type *element = nullptr; ///< Of a vector or an array.
  const Type *pointee = nullptr;
  uint64_t length = 0; ///< Zero for a runtime array.
  uint64_t stride = 0;
  /// Of a cooperative matrix. Each invocation holds all of it, as an array in row-major order.
  uint64_t columns = 0;
  std::vector<Member> members;
  uint64_t bytes = 0, scalars = 0;

  Member memberAt(uint64_t index) const {
    return element ? Member{element, index * stride, index * element->scalars} : members[index];
  }
};

class Module {
public:
  /// Validates the launch's module, and specializes its workgroup size.
  static runtime::Result<std::unique_ptr<Module>> read(const runtime::Launch &launch);

  uint32_t indexOf(Id id) const { return definitions[id]; }
  const Instruction &definitionOf(Id id) const { return instructions[indexOf(id)]; }
  const Type &type(Id typeId) const { return *types[typeId]; }
  const Type &typeOf(Id value) const { return type(definitionOf(value).type); }
  /// The decoration's first literal, or zero if it has none.
  std::optional<uint32_t> decoration(Id id, spv::Decoration wanted) const;
  /// Of an OpConstant or OpSpecConstant.
  uint64_t literalOf(Id constant) const;
  bool preservesSpecials(unsigned width) const { return preservedWidths & width; }
  bool preservesDenormals(unsigned width) const { return denormalWidths & width; }

  std::vector<Instruction> instructions;
  uint32_t idBound = 0;
  uint32_t firstFunction = 0; ///< An index into `instructions`.
  Id entryPoint = 0;
  Id glslSet = 0;
  std::array<uint64_t, 3> localSize = {1, 1, 1};
  /// The constant that overrides `localSize`, if any.
  Id workgroupSizeConstant = 0;

private:
  void decode(Words words);
  runtime::MaybeError declare(const Instruction &instruction, const runtime::Launch &launch);
  runtime::MaybeError declareType(const Instruction &instruction);
  runtime::MaybeError readExecutionModes();
  void layOutStruct(const Instruction &instruction, Type &type) const;

  std::vector<uint32_t> definitions;
  std::vector<std::unique_ptr<Type>> types;
  llvm::DenseMap<std::pair<Id, uint32_t>, uint32_t> decorations, memberOffsets;
  std::array<uint64_t, 3> block = {};
  bool specializesBlock = false;
  unsigned preservedWidths = 0, denormalWidths = 0;
};

} // namespace vksmith::spirv_eval
