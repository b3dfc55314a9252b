#include "conformance/input/PlainFunctions.h"

#include "conformance/input/BoundaryValues.h"
#include "conformance/input/Limits.h"
#include "conformance/input/Parsing.h"
#include "conformance/input/PlainCalls.h"
#include "conformance/input/SyntheticData.h"
#include "conformance/input/SyntheticMain.h"
#include "conformance/reference/PermittedOutput.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

namespace vksmith::input {

using namespace mlir;
using Status = reference::Outcome::Status;

namespace {

constexpr uint64_t kMostSets = 128, kMostSetsWithBuffers = 12;
/// A function with large arguments gets fewer sets, so that together they have about this many.
constexpr uint64_t kWantedElements = 8192;
constexpr uint64_t kSteps = 20'000, kStepsPerElement = 32, kMostLongRuns = 24;
/// For a function whose own loops are long, and for all the trials of one part.
constexpr uint64_t kStepsOfLastResort = 4'000'000, kStepsInAll = 200'000'000;

/// An index is mostly an address or a bound, so it is tamed first.
struct Style {
  Reach indices, integers, floats;
};
using enum Reach;
constexpr Style kStyles[] = {{Boundaries, Boundaries, Boundaries},
                             {Small, Boundaries, Boundaries},
                             {ZeroOrOne, Boundaries, Boundaries},
                             {Small, Small, Small},
                             {Boundaries, Boundaries, Boundaries},
                             {Zero, Boundaries, Boundaries},
                             {ZeroOrOne, ZeroOrOne, Boundaries},
                             {One, One, Small},
                             {Boundaries, Boundaries, Boundaries},
                             {Small, Small, Boundaries},
                             {Zero, Zero, Small}};
constexpr DynamicParts kDynamicParts[] = {{8}, {16, 0, 1}, {8, 1, 3}, {5, 0, 2}, {64}, {1}, {11}};

bool canPrint(Type type) {
  return getElementTypeOrSelf(type).isIntOrIndexOrFloat() &&
         (isa<MemRefType, VectorType>(type) || !isa<ShapedType>(type));
}

/// Empty if its types allow a call.
std::string obstacleIn(func::FuncOp function) {
  for (auto [position, type] : llvm::enumerate(function.getArgumentTypes()))
    if (!canMakeUp(type) || !BoundaryValues::canDraw(getElementTypeOrSelf(type)))
      return llvm::formatv("argument {0}, of type {1}, cannot be generated", position, type);
  for (auto [position, type] : llvm::enumerate(function.getResultTypes()))
    if (!canPrint(type))
      return llvm::formatv("result {0}, of type {1}, cannot be printed", position, type);
  return "";
}

uint64_t elementsOf(func::FuncOp function, const DynamicParts &parts) {
  uint64_t elements = 1;
  for (Type type : function.getArgumentTypes()) {
    auto memref = dyn_cast<MemRefType>(type);
    auto vector = dyn_cast<VectorType>(type);
    elements = llvm::SaturatingAdd<uint64_t>(elements, memref   ? BufferLayout(memref, parts).extent
                                                       : vector ? vector.getNumElements()
                                                                : 1);
  }
  return elements;
}

llvm::Error checkGivenArguments(ArrayRef<func::FuncOp> functions, StringRef name,
                                const InputOptions &options) {
  for (const auto &[position, text] : options.arguments) {
    bool isTaken = false;
    for (func::FuncOp function : functions) {
      if (position >= function.getNumArguments())
        continue;
      isTaken = true;
      Type type = function.getArgumentTypes()[position];
      if (obstacleIn(function).empty() &&
          !splatOf(RankedTensorType::get({}, getElementTypeOrSelf(type)), text))
        return conclude(Verdict::BadInput, placeOf(function.getLoc()),
                        llvm::formatv("argument {0} of @{1}, of type {2}, cannot be '{3}'",
                                      position, function.getName(), type, text));
    }
    if (!isTaken)
      return conclude(
          Verdict::BadInput, Place{name.str()},
          llvm::formatv("no function has an argument {0}; --arg counts from 0", position));
  }
  return llvm::Error::success();
}

/// Draws inputs for one function, and keeps those that the reference accepts.
class InputSearch {
public:
  /// The program's @main is empty, and is left so.
  InputSearch(func::FuncOp function, SymbolTable &symbols, const InputOptions &options,
              uint64_t &stepsLeft)
      : function(function), symbols(symbols), options(options), stepsLeft(stepsLeft),
        values(function, options.seed ^ llvm::xxh3_64bits(function.getName())) {}

  void run() {
    uint64_t most = takesBuffers(function) ? kMostSetsWithBuffers : kMostSets, elements = 0;
    for (uint64_t turn = 0; turn < std::max(2 * most, kMostSets) && sets.size() < most &&
                            elements < kWantedElements && !isHopeless;
         ++turn) {
      const Style &style = kStyles[turn % std::size(kStyles)];
      DynamicParts parts = kDynamicParts[turn % std::size(kDynamicParts)];
      if (options.dynamicSize)
        parts = {*options.dynamicSize, 0, parts.slack};
      uint64_t count = elementsOf(function, parts);
      if (count > limit::kPlainElements) {
        note(llvm::formatv("its arguments have more than {0} elements", limit::kPlainElements));
      } else if (longRuns < kMostLongRuns || style.integers != Boundaries) {
        if (tryOut(draw(style, parts), kSteps + kStepsPerElement * count))
          elements += count;
        // Large inputs are slow to make.
        isHopeless |= (drawnElements += count) > 4 * limit::kPlainElements;
      }
    }
    if (sets.empty() && tamestLongRun) {
      tried.clear();
      --leftOut;
      tryOut(*tamestLongRun, kStepsOfLastResort);
    }
    // It may always give some poison, as a shuffle with a lane of -1 does.
    if (sets.empty()) {
      sets = std::move(partlyPoisoned);
      sets.resize(std::min(sets.size(), most));
      leftOut -= sets.size();
    }
  }

  std::vector<InputSet> sets;
  /// Why the first set that was left out would not do.
  std::string firstFault;
  uint64_t leftOut = 0;

private:
  InputSet draw(const Style &style, const DynamicParts &parts) {
    InputSet set;
    for (auto [position, type] : llvm::enumerate(function.getArgumentTypes())) {
      Type element = getElementTypeOrSelf(type);
      auto shape = RankedTensorType::get({}, element);
      if (auto vector = dyn_cast<VectorType>(type))
        shape = RankedTensorType::get(vector.getShape(), element);
      if (auto memref = dyn_cast<MemRefType>(type)) {
        shape = BufferLayout(memref, parts).contentsType();
        if (!memref.hasStaticShape() || !memref.getLayout().isIdentity())
          set.dynamicParts = parts;
      }
      Reach reach = element.isIndex()     ? style.indices
                    : element.isInteger() ? style.integers
                                          : style.floats;
      auto given = options.arguments.find(position);
      auto twin =
          llvm::find_if(set.arguments, [&](auto other) { return other.getType() == shape; });
      set.arguments.push_back(given != options.arguments.end() ? splatOf(shape, given->second)
                              : twin != set.arguments.end() && values.below(12) == 0
                                  ? *twin
                                  : values.draw(shape, reach));
    }
    isTame = style.indices != Boundaries && style.integers != Boundaries;
    return set;
  }

  reference::Behaviour runOn(const InputSet &set, uint64_t steps) {
    auto main = symbols.lookup<func::FuncOp>("main");
    Operation *lastOwn = main->getPrevNode();
    appendCalls(function, set, symbols);
    reference::Behaviour behaviour = reference::observe(symbols.getOp(), {.stepBudget = steps});
    while (Operation *op = main.front().back().getPrevNode())
      op->erase();
    while (main->getPrevNode() != lastOwn)
      symbols.erase(main->getPrevNode());
    return behaviour;
  }

  bool tryOut(const InputSet &set, uint64_t steps) {
    if (llvm::is_contained(tried, set))
      return false;
    tried.push_back(set);
    if (stepsLeft < steps) {
      isHopeless = true;
      return note("the functions before it took all the time; split the file with // -----");
    }
    reference::Behaviour behaviour = runOn(set, steps);
    stepsLeft -= std::min(behaviour.steps, steps);
    const reference::Outcome &outcome = behaviour.outcome;
    std::vector<reference::PermittedPrint> output = reference::permittedOutputOf(behaviour);
    if (llvm::any_of(output, [](const auto &print) { return print.isBounded; })) {
      bool isPartial = llvm::any_of(output, [](const auto &print) { return print.hasNoValue; });
      (isPartial ? partlyPoisoned : sets).push_back(set);
      leftOut += isPartial;
      return true;
    }
    ++leftOut;
    isHopeless = outcome.status == Status::Unsupported;
    if (isHopeless)
      firstFault.clear();
    if (!outcome.ranOutOfSteps)
      return note(outcome.status == Status::Finished ? "it gives no definite result"
                                                     : outcome.message);
    ++longRuns;
    if (isTame && !tamestLongRun)
      tamestLongRun = set;
    return note("it runs too long");
  }

  bool note(const std::string &fault) {
    if (firstFault.empty())
      firstFault = fault;
    return false;
  }

  func::FuncOp function;
  SymbolTable &symbols;
  const InputOptions &options;
  uint64_t &stepsLeft;
  BoundaryValues values;
  std::vector<InputSet> tried, partlyPoisoned;
  std::optional<InputSet> tamestLongRun;
  uint64_t longRuns = 0, drawnElements = 0;
  bool isHopeless = false, isTame = false;
};

llvm::Expected<SmallVector<func::FuncOp>> functionsToCall(ModuleOp program, StringRef name,
                                                          StringRef wanted) {
  wanted.consume_front("@");
  SmallVector<func::FuncOp> functions;
  for (func::FuncOp function : program.getOps<func::FuncOp>())
    if (!function.isExternal() && (wanted.empty() || function.getName() == wanted))
      functions.push_back(function);
  if (!functions.empty())
    return functions;
  if (!wanted.empty())
    return conclude(Verdict::BadInput, Place{name.str()}, "the program has no function @" + wanted);
  return conclude(Verdict::Unsupported,
                  "nothing can be called: the outermost module has no func.func with a body");
}

} // namespace

llvm::Expected<SmallVector<std::string>> callPlainFunctions(ModuleOp program, StringRef name,
                                                            const InputOptions &options) {
  SmallVector<func::FuncOp> functions;
  if (llvm::Error error = functionsToCall(program, name, options.entryPoint).moveInto(functions))
    return error;
  if (llvm::Error error = checkGivenArguments(functions, name, options))
    return error;
  if (llvm::Error error = addEmptyMain(program, functions.front().getLoc()))
    return error;
  SymbolTable symbols(program);
  SmallVector<std::string> notes;
  std::vector<std::pair<func::FuncOp, std::vector<InputSet>>> calls;
  uint64_t stepsLeft = kStepsInAll;
  for (func::FuncOp function : functions) {
    InputSearch search(function, symbols, options, stepsLeft);
    if (search.firstFault = obstacleIn(function); search.firstFault.empty())
      search.run();
    if (search.sets.empty()) {
      notes.push_back(llvm::formatv("skipped @{0}: {1}", function.getName(), search.firstFault));
      continue;
    }
    notes.push_back(llvm::formatv("generated inputs for @{0}: seed {1}, {2} call(s)",
                                  function.getName(), options.seed, search.sets.size()));
    if (search.leftOut != 0)
      notes.back() += llvm::formatv(", and {0} left out", search.leftOut);
    calls.emplace_back(function, std::move(search.sets));
  }
  if (calls.empty())
    return conclude(Verdict::Unsupported, "nothing can be called: " + llvm::join(notes, "; "));
  for (const auto &[function, sets] : calls)
    appendCalls(function, sets, symbols);
  dropUnreached(program, symbols.lookup("main"));
  return notes;
}

} // namespace vksmith::input
