// The evaluator's state. Invocations run one at a time, each until it ends or must wait for others.
#pragma once

#include "conformance/spirv/Evaluator.h"
#include "conformance/spirv/Scalars.h"

#include "llvm/ADT/SmallVector.h"

namespace vksmith::spirv_eval {

using Scalars = llvm::MutableArrayRef<Scalar>;

/// A byte of a variable that is not a buffer.
struct Cell {
  uint8_t bits = 0, undefined = 0;
  uint32_t origin = 0;
};

/// A variable's storage. A pointer holds the variable's id above a byte offset.
struct Region {
  enum class Kind : uint8_t { None, Invocation, Workgroup, Buffer, PushConstants };
  Kind kind = Kind::None;
  uint64_t firstCell = 0, bytes = 0;
  std::byte *host = nullptr;
};
constexpr unsigned kOffsetBits = 40;

struct Invocation {
  /// A call, a selection or a loop that the invocation is within.
  struct Construct {
    uint32_t header; ///< The index of the call or of the merge instruction.
    Id block;
    uint32_t iteration = 0;
  };
  enum class State : uint8_t { Running, AtGroupOp, AtBarrier, Done };

  /// Equal for the invocations at one dynamic instance, and smaller for one that may yet get there.
  std::vector<uint32_t> position() const;

  State state = State::Running;
  uint32_t localIndex = 0;
  uint32_t next = 0; ///< An instruction's index. It stays at an instruction that waits.
  Id block = 0;
  std::vector<Construct> constructs;
  std::vector<Scalar> registers;
  std::vector<Cell> memory;
};

class Interpreter {
public:
  Interpreter(const Module &module, const runtime::Launch &launch, unsigned subgroupSize,
              uint64_t stepBudget, Liberties liberties, SpirvValues *values);
  Evaluation run();

private:
  using Lanes = llvm::ArrayRef<Invocation *>;
  enum class Access : uint8_t { Plain, Atomic };

  // Interpreter.cpp: the launch, scheduling and faults.
  void allocate();
  void allocateVariable(const Instruction &variable);
  void bindBuffer(Id variable);
  void evaluateGlobals();
  void runWorkgroup();
  void start(Invocation &invocation);
  void initializeBuiltin(Id variable, uint32_t builtin);
  bool releaseSubgroups();
  bool releaseBarrier();
  void collectPrints();
  void noteValues(const Invocation &invocation);
  void collectValues();

  bool isStopped() const { return outcome.status != Evaluation::Status::Finished; }
  std::string textOf(uint32_t instruction) const;
  void stop(Evaluation::Status status, Failure failure);
  void stopUndefined(Reason rule) {
    stop(Evaluation::Status::Undefined, {.reason = rule, .notes = textOf(current)});
  }
  void stopUnsupported(std::string why = "the evaluator lacks this instruction") {
    stop(Evaluation::Status::Unsupported, {Reason::Stated, std::move(why)});
  }
  Scalar undefinedValue(unsigned width, Reason why, uint64_t bits = 0);
  /// Stops if the value, which is about to reach `place`, is undefined.
  bool requireDefined(const Scalar &value, const char *place);

  Scalars valueIn(Invocation *invocation, Id id) {
    const Slot &slot = slots[id];
    return {(slot.isGlobal ? globals : invocation->registers).data() + slot.first, slot.count};
  }
  Scalars value(Id id) { return valueIn(active, id); }
  Scalar &scalar(Id id) { return value(id).front(); }
  void assign(Id to, llvm::ArrayRef<Scalar> from) { std::ranges::copy(from, value(to).begin()); }

  // Control.cpp
  void resume(Invocation &invocation);
  void execute(const Instruction &instruction);
  void enterConstruct();
  void branchTo(Id label);
  void branchBySwitch(const Instruction &instruction);
  void call(const Instruction &instruction);
  void returnFromCall(const Instruction &instruction);
  void waitAtBarrier(const Instruction &instruction);

  // Values.cpp
  void compute(const Instruction &instruction);
  void computeEach(const Instruction &instruction, Opcode code, Words operands);
  bool checksExchange(const Instruction &instruction) const;
  Scalar apply(const ScalarOp &op, llvm::ArrayRef<Scalar> operands);
  /// On two operands of `type`'s elements, with a result of the same width.
  Scalar combine(Opcode code, const Type &type, const Scalar &a, const Scalar &b);
  void computeExtended(const Instruction &instruction);
  void computeWithHighPart(const Instruction &instruction);
  void reduceVector(const Instruction &instruction);
  void construct(const Instruction &instruction);
  void accessComposite(const Instruction &instruction);
  void accessVector(const Instruction &instruction);
  void shuffleVectors(const Instruction &instruction);
  void select(const Instruction &instruction);
  void bitcast(Id result, Id operand);

  // LinearAlgebra.cpp and Packing.cpp. Each is false for an instruction that is not its own.
  bool computeOnWholeVectors(const Instruction &instruction, Opcode code, Words operands);
  bool computePacking(const Instruction &instruction, Opcode code, Words operands);
  std::vector<double> numbersOf(Id floats);
  /// An undefined operand makes all of the result undefined.
  void assignBits(const Instruction &instruction, Words operands, llvm::ArrayRef<uint64_t> bits);
  void assignNumbers(const Instruction &instruction, Words operands,
                     llvm::ArrayRef<double> numbers);
  void splitFloat(const Instruction &instruction, Opcode code, Words operands);
  void multiplyIntegers(const Instruction &instruction);

  // Liberties.cpp
  /// `apply`, as part of `instruction`. It may change the operands.
  Scalar applyLoosely(Opcode instruction, const ScalarOp &op, const Type &operandType,
                      const Type &resultType, Scalars operands);
  void loosenMoved(const Type &type, Scalars values);
  /// Flushes a float, or changes its zero. True for an Inf or NaN that need not be kept.
  bool loosen(Scalar &value, FloatFormat format, bool keepsSpecials, bool keepsDenormals);
  void replace(Scalar &value, uint64_t bits);

  // Memory.cpp
  void initializeVariable(const Instruction &variable);
  void chainAccess(const Instruction &instruction);
  void comparePointers(const Instruction &instruction);
  void measureArray(const Instruction &instruction);
  void load(Scalar pointer, const Type &type, Scalar *into);
  void store(Scalar pointer, const Type &type, const Scalar *from);
  Scalar loadScalar(const Scalar &pointer, const Type &type, Access access);
  void storeScalar(const Scalar &pointer, const Type &type, const Scalar &value, Access access);
  const Region *regionOf(const Scalar &pointer, uint64_t bytes);
  Cell *cellsOf(const Region &region);
  void noteBufferRead(const std::byte *address, Access access);
  void executeAtomic(const Instruction &instruction);

  // Matrices.cpp
  void moveMatrix(const Instruction &instruction);
  void multiplyMatrices(const Instruction &instruction);

  // Groups.cpp
  void executeGroupOp(const Instruction &instruction, Lanes lanes);
  void vote(const Instruction &instruction, Lanes lanes);
  void inspectBallot(const Instruction &instruction);
  void exchange(const Instruction &instruction, Lanes lanes);
  void accumulate(const Instruction &instruction, Opcode code, Lanes lanes);
  uint32_t laneOf(const Invocation *invocation) const {
    return invocation->localIndex % subgroupSize;
  }

  struct Slot {
    uint32_t first = 0, count = 0;
    bool isGlobal = false;
  };
  struct Write {
    uint32_t invocation, barriersBefore;
    Access access;
  };

  const Module &module;
  const runtime::Launch &launch;
  const unsigned subgroupSize;
  const Liberties liberties;
  uint64_t stepsLeft;
  Evaluation outcome;

  std::vector<Slot> slots;     ///< By id.
  std::vector<Region> regions; ///< By id.
  std::vector<Reason> causes;  ///< By instruction: why it made an undefined value.
  std::vector<const Instruction *> globalVariables;
  uint64_t globalCount = 0, registerCount = 0, invocationCells = 0, workgroupCells = 0;
  std::vector<Scalar> globals;
  std::vector<Cell> workgroupMemory;
  std::vector<std::byte> pushConstants;
  std::vector<uint32_t> printWords;
  std::vector<uint64_t> addressTable;
  /// Null unless they are wanted. Until the end, `registersSeen` has them, by invocation.
  SpirvValues *values;
  std::vector<std::vector<Scalar>> registersSeen;

  std::array<uint64_t, 3> localSize = {}, workgroup = {};
  std::vector<Invocation> invocations;
  Invocation *active = nullptr;
  uint32_t current = 0; ///< The index of the instruction being executed.

  /// The last write to each buffer word by this workgroup, if the module has a barrier.
  llvm::DenseMap<uintptr_t, Write> writes;
  bool tracksWrites = false;
  uint32_t barriersPassed = 0;
  bool fencesBuffers = false; ///< A memory barrier since the last control barrier does.
};

} // namespace vksmith::spirv_eval
