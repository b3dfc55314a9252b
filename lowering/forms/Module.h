// A SPIR-V module that can be edited.
#pragma once

#include "lowering/forms/Forms.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

#include <list>

#define SPV_ENABLE_UTILITY_CODE
#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.hpp>

namespace vksmith::forms {

using Id = uint32_t;

struct Operand {
  Operand(Id id, bool isId = true) : word(id), isId(isId) {}
  bool operator==(const Operand &) const = default;

  uint32_t word;
  bool isId;
};
using Operands = llvm::SmallVector<Operand, 4>;

inline Operand literal(uint32_t word) { return {word, false}; }
Operands literal(llvm::StringRef text);

struct Instruction {
  /// OpNop once it is erased.
  spv::Op op = spv::OpNop;
  Id type = 0, result = 0;
  Operands operands = {};

  uint32_t operator[](size_t position) const { return operands[position].word; }
  /// The string that starts at that operand.
  std::string stringAt(size_t position) const;
  /// The ids among its operands, but for that of an extended instruction's set.
  llvm::SmallVector<Id, 4> inputs() const;
};
using Code = std::list<Instruction>;

struct Block {
  Id label;
  Code code = {};

  /// Its OpSelectionMerge or OpLoopMerge, or null.
  Instruction *merge();
};

struct Function {
  /// OpFunction, and then its parameters.
  Code head;
  std::list<Block> blocks = {};
};

class Module {
public:
  /// Of a valid module.
  static llvm::Expected<Module> parse(llvm::ArrayRef<uint32_t> words);
  Module() = default;
  Module(Module &&) = default;
  Module &operator=(Module &&) = default;
  /// Leaves out what is erased, with its names and decorations.
  Words write() const;

  uint32_t spirvMinor() const { return version >> 8 & 0xff; }
  Id newId() { return bound++; }
  /// Makes an instruction known by its result.
  Instruction &add(Code &code, Code::iterator before, Instruction instruction);
  Instruction &add(Code &code, Instruction instruction) {
    return add(code, code.end(), std::move(instruction));
  }
  /// An OpNop if there is none.
  const Instruction &definitionOf(Id id) const;
  Id typeOf(Id value) const { return definitionOf(value).type; }
  void replaceUses(Id of, Id by);
  void forEachInstruction(llvm::function_ref<void(Instruction &)> visit);
  Function &entryFunction();

  /// A type or a constant, which is declared only if it has not been. Structs and arrays always
  /// are, since one that exists may have a layout.
  Id declare(spv::Op op, Id type, const Operands &operands);
  Id boolType() { return declare(spv::OpTypeBool, 0, {}); }
  Id integerType(unsigned width = 32, bool isSigned = false);
  Id floatType(unsigned width = 32);
  /// The element itself for one lane.
  Id vectorType(Id element, unsigned lanes);
  Id arrayType(Id element, uint32_t length);
  Id pointerType(spv::StorageClass storage, Id pointee);
  /// In each lane of a vector.
  Id constant(Id type, uint64_t bits);
  Id constantOfLanes(Id type, llvm::ArrayRef<uint64_t> lanes);
  /// Lists it in the entry point's interface where the version asks for that.
  Id addVariable(spv::StorageClass storage, Id pointee, Id initializer = 0);
  Id builtIn(spv::BuiltIn which, Id type);
  Id glslSet();

  Id elementOf(Id type) const;
  unsigned lanesOf(Id type) const;
  /// Of the element. 0 for a type that is no number.
  unsigned widthOf(Id type) const;
  bool hasElements(Id type, spv::Op kind) const { return definitionOf(elementOf(type)).op == kind; }
  /// A scalar or a vector on which the module may do arithmetic, and not only store it.
  bool isComputable(Id type) const;

  bool has(spv::Capability capability) const;
  void require(spv::Capability capability);
  /// Its capability and extension.
  void require(Feature feature);
  void decorate(Id id, spv::Decoration decoration, const Operands &values = {});
  /// The decoration's first value, or 0 if it has none.
  std::optional<uint32_t> decoration(Id id, spv::Decoration wanted) const;
  void addString(llvm::StringRef text);

  uint32_t version = 0, generator = 0;
  Id bound = 1;
  /// In the order of SPIR-V's layout.
  Code capabilities, extensions, imports, memoryModel, entryPoints, modes, strings, names,
      annotations, globals;
  std::list<Function> functions;

private:
  Code &sectionFor(spv::Op op);
  void read(Instruction instruction);

  /// Wider than an id, since the map keeps two keys for itself.
  llvm::DenseMap<uint64_t, Instruction *> definitions;
};

/// `to`, with the OpStrings of `from`. The runtime reads them, and tools drop them.
llvm::Expected<Words> withStringsOf(llvm::ArrayRef<uint32_t> from, llvm::ArrayRef<uint32_t> to);

} // namespace vksmith::forms
