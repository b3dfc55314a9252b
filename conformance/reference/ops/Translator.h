// Turns a function into instructions. Each op family adds its handlers in a file of its own.
#pragma once

#include "conformance/reference/machine/Combine.h"
#include "conformance/reference/machine/Memory.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/SymbolTable.h"

#include <unordered_map>

namespace vksmith::reference {

using namespace mlir;

class Translator;

class Handlers {
public:
  using Handler = std::function<void(Translator &, Operation *)>;

  void add(std::initializer_list<StringRef> names, const Handler &handler);
  template <typename... Ops>
  void add(void (*...handlers)(Translator &, Ops)) {
    (add({Ops::getOperationName()},
         [handlers](Translator &t, Operation *op) { handlers(t, cast<Ops>(op)); }),
     ...);
  }
  const Handler *find(StringRef name) const;

private:
  llvm::StringMap<Handler> byName;
};

void addIntegerOps(Handlers &handlers);
void addFloatOps(Handlers &handlers);
void addValueOps(Handlers &handlers);
void addVectorOps(Handlers &handlers);
void addVectorReductionOps(Handlers &handlers);
void addVectorAccessOps(Handlers &handlers);
void addAllocationOps(Handlers &handlers);
void addMemoryOps(Handlers &handlers);
void addViewOps(Handlers &handlers);
void addAtomicOps(Handlers &handlers);
void addControlFlowOps(Handlers &handlers);
void addAffineOps(Handlers &handlers);
void addKernelOps(Handlers &handlers);
void addCollectiveOps(Handlers &handlers);
void addHostOps(Handlers &handlers);
void addPrintingOps(Handlers &handlers);
void addVectorMemRefOps(Handlers &handlers);
void addOwnershipOps(Handlers &handlers);
void addDmaOps(Handlers &handlers);
void addConversionOps(Handlers &handlers);
void addMatrixOps(Handlers &handlers);
void addWarpOps(Handlers &handlers);

/// Unsupported if the op has a memref of vectors, and its handler knows only of scalars.
void checkMemRefsOfVectors(Translator &t, Operation *op);

/// Emits code that tells Options::onOperand of the op's operands, if it is arithmetic.
void watchOperands(Translator &t, Operation *op);

/// The twelve ids and sizes that the body of a gpu.launch takes.
Regs launchCoordinates(Translator &t);
/// The values that `region` uses and does not define, each once, apart from constants.
SmallVector<Value> variablesCapturedBy(Region &region);

/// `function` is a gpu.func, a gpu.launch or, for host code, a func.func.
std::unique_ptr<TranslatedFunction> translate(World &world, Operation *function);

/// An integer result. None is poison.
using Bits = std::optional<uint64_t>;

class Translator {
public:
  Translator(World &world, TranslatedFunction &translated, bool isHost)
      : world(world), translated(translated), isHost(isHost), indexWidth(world.indexWidth(isHost)) {
  }

  /// Of the current op.
  [[noreturn]] void unsupported(const Twine &what) const;
  void requireHost() const;
  void requireKernel() const;
  Site site() const { return currentSite; }

  /// Of the type itself, or of its elements.
  Scalar scalarOf(Type type) const;
  Scalar scalarOf(Value value) const { return scalarOf(value.getType()); }
  size_t registerCount(TypeRange types) const;

  Regs regs(ValueRange values) const;
  Reg reg(Value value) const { return regs(value).front(); }
  MemRef memref(Value value) const;
  /// The static or dynamic operands of a view op.
  Regs indices(ArrayRef<OpFoldResult> mixed);
  void bind(ValueRange values, ArrayRef<Reg> regs);

  Regs newRegisters(size_t count);
  Reg newRegister() { return newRegisters(1).front(); }
  /// A register that is set before the program starts, to the same in every lane.
  Reg newFixedRegister();
  Reg constant(uint64_t bits);
  Reg index(int64_t value) { return constant(value & maskOf(indexWidth)); }
  Reg poison();

  void emit(std::function<void(SimtMachine &, Lanes)> execute);
  /// Calls `action(machine, lane)` for each active lane.
  template <typename Action>
  void perform(Action action) {
    emit([=](SimtMachine &machine, Lanes lanes) {
      for (Lane lane : lanes)
        action(machine, lane);
    });
  }
  /// A register with the cell that `make(machine, lane)` gives.
  template <typename Make>
  Reg produce(Make make) {
    Reg result = newRegister();
    perform(
        [=](SimtMachine &machine, Lane lane) { machine.at(result, lane) = make(machine, lane); });
    return result;
  }
  /// A register with `function` of the operands' bits, and the worst of their states.
  template <typename Function, typename... Operands>
  Reg compute(unsigned width, Function function, Operands... operands) {
    Reg result = newRegister();
    emit([=](SimtMachine &machine, Lanes lanes) {
      computeRows(lanes, machine.site, maskOf(width), function, machine.row(result),
                  machine.row(operands)...);
    });
    return result;
  }
  /// Binds the result, whose each element is `element` of the operands' elements.
  void elementwise(Operation *op, function_ref<Reg(ArrayRef<Reg>)> element, unsigned result = 0);

  /// On indices.
  Reg add(Reg a, Reg b);
  Reg multiply(Reg a, Reg b);
  Reg isLess(Reg a, Reg b);
  Reg isEqual(Reg a, Reg b);
  Reg both(Reg a, Reg b);
  Reg resize(Reg value, unsigned from, unsigned to, bool isSigned);
  Reg select(Reg condition, Reg ifTrue, Reg ifFalse, Scalar type);
  /// Poison if `position` is out of range.
  Reg pick(Reg position, ArrayRef<Reg> candidates);
  /// All at once, so the two may overlap.
  void move(ArrayRef<Reg> to, ArrayRef<Reg> from);

  Reg load(const ElementAccess &access, Reg otherwise = 0);
  void store(const ElementAccess &access, Reg value);

  /// What `fill` emits, as code of its own.
  const Code *nested(function_ref<void()> fill);
  /// Emits a region here, and gives what it yields. `results` matters if it may have branches.
  Regs inlineRegion(Region &region, ArrayRef<Reg> arguments = {}, TypeRange results = {});
  /// Emits all but the terminator, which it makes the current op and returns.
  Operation *inlineBody(Block &block);
  void translateOp(Operation *op);
  /// Records, when asked to, that `op` has run.
  void count(Operation *op);

  /// A point in the translation, to ask later what has been emitted since.
  struct Mark {
    Reg registers;
    size_t writes, prints, assertions, subgroupOps, workgroupOps;
  };
  Mark mark() const;
  Effects effectsSince(const Mark &start) const;
  void noteOnce(Site &first) const { first = first ? first : currentSite; }
  bool isFixed(Reg reg) const { return fixed.contains(reg); }
  void noteWrite(const MemRef &memref) { writes.push_back(memref.buffer); }
  void noteAssertion() { assertions.push_back(currentSite); }
  void notePrint() { ++prints; }
  void noteCompany(Company company) {
    ++(company == Company::Subgroup ? subgroupOps : workgroupOps);
  }

  World &world;
  TranslatedFunction &translated;
  const bool isHost;
  const unsigned indexWidth;
  SymbolTableCollection symbols;
  /// The buffer id of each global, or of dynamic shared memory under null.
  DenseMap<Operation *, Reg> globals;
  SmallVector<Operation *> callStack;
  /// Of the vector.mask around the current op.
  std::optional<Regs> mask;

private:
  friend std::unique_ptr<TranslatedFunction> translate(World &world, Operation *function);

  template <typename Function, typename... Rows>
  static void computeRows(Lanes lanes, Site site, uint64_t mask, Function function, Cell *results,
                          const Rows *...rows) {
    // Nearly always every lane is exact, and the lanes are the first ones.
    if (lanes.back() + 1U == lanes.size()) {
      uint8_t doubt = 0;
#pragma clang loop unroll_count(4)
      for (size_t lane = 0; lane < lanes.size(); ++lane) {
        Bits bits = function(rows[lane].bits...);
        doubt |= static_cast<uint8_t>(!bits) | (static_cast<uint8_t>(rows[lane].state) | ...);
        results[lane] = {bits.value_or(0) & mask};
      }
      if (doubt == 0)
        return;
    }
    for (Lane lane : lanes) {
      Bits bits = function(rows[lane].bits...);
      if (bits && ((rows[lane].state == State::Exact) & ...)) {
        results[lane] = {*bits & mask};
        continue;
      }
      Cell worst = worstOf(rows[lane]..., Cell{0, site, bits ? State::Exact : State::Poison});
      results[lane] = worst.withBits(bits.value_or(0) & mask);
    }
  }

  void begin(Operation *op);
  void perturb(Operation *op);
  void grow();

  Code *code = nullptr;
  Site currentSite = 0;
  size_t size = 0, depth = 0;
  DenseMap<Value, Regs> regsOfValue;
  std::unordered_map<uint64_t, Reg> constants;
  DenseSet<Reg> fixed;
  /// The registers that moves and selects may copy to each, to tell which buffers it may name.
  DenseMap<Reg, SmallVector<Reg, 2>> sources;
  std::vector<Reg> writes;
  std::vector<Site> assertions;
  size_t prints = 0, subgroupOps = 0, workgroupOps = 0;
};

/// Handles an op that changes nothing that the reference models.
inline void ignore(Translator &, Operation *) {}

/// The arith::FastMathFlags of `op`, if it has any.
uint8_t fastMathOf(Operation *op);
/// Between a float and the integer with its bits.
Reg floatToBits(Translator &t, Reg value, Scalar type);
Reg convertFloat(Translator &t, Reg value, Scalar from, Scalar to,
                 floats::Rounding rounding = floats::Rounding::Default, uint8_t fastMath = 0);
Reg applyFloatFunction(Translator &t, StringRef name, ArrayRef<Reg> operands, Scalar type,
                       uint8_t fastMath);
/// Widens the float results of an op that the next pass approximates.
void approximate(Translator &t, Operation *op);
/// The bits of each element of a constant.
std::vector<Cell> cellsOf(Translator &t, Attribute value, unsigned width);

} // namespace vksmith::reference
