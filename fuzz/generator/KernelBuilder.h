// One kernel while it is being written: the values in reach, where operands come from, and how
// results get to the output. The emitters of ops/ are built on this.
#pragma once

#include "fuzz/generator/Launch.h"
#include "fuzz/generator/Writer.h"

namespace vksmith::generator {

/// Draws one number, or one for each of up to three operands that must suit each other.
using Draw = llvm::function_ref<Number(Dice &)>;
using Tuple = std::array<Number, 3>;
using DrawTuple = llvm::function_ref<Tuple(Dice &)>;

/// Where drawn numbers are put for the kernel to find.
enum class Source : uint8_t {
  Any,     ///< A column, a constant or a kernel argument.
  Column,  ///< Each thread has its own.
  Uniform, ///< The same throughout a workgroup.
  Lane,    ///< A column, read at `laneRow`.
};

/// How a region runs, next to the one around it.
struct Nesting {
  /// All threads of a workgroup enter it together, as often as each other.
  bool isUniform = false;
  int64_t trips = 1;
};

class KernelBuilder : public Writer {
public:
  /// `previous` is the launch before this one, if there is one.
  KernelBuilder(Dice &dice, const CaseConfig &config, int number, const Launch *previous);
  /// Writes about `size` ops.
  Launch write(int size);
  /// Writes a statement for each gene.
  Launch write(std::span<const Gene> statements);

  // KernelBuilder.cpp: regions and threads.

  /// Fills a region whose header is written, and returns what its terminator should pass on.
  Values body(const Values &arguments, const Types &results, Nesting nesting);
  /// The parts of `body`, for a region that needs ops of its own at the end.
  void enter(const Values &arguments, Nesting nesting);
  void addStatements();
  void leave();
  /// `body` for a function that is begun, which sees no value from outside.
  Values functionBody(const Values &arguments, const Types &results, int64_t calls);
  void withoutOuterValues(llvm::function_ref<void()> write);
  bool canNest(int64_t trips = 1) const;
  /// Takes `passes` for each run of this place from the loop budget, if there are that many left.
  bool spendLoopPasses(int64_t passes);
  /// Takes workgroup memory, if there is that much left.
  bool spendWorkgroupBytes(int64_t bytes);
  bool isUniform() const { return scopes.back().isUniform; }
  /// Some threads have left for good.
  void loseUniformity() { scopes.back().isUniform = false; }
  /// At most how often a thread runs this place.
  int64_t trips() const { return scopes.back().trips; }
  bool isAtKernelLevel() const { return scopes.size() == 1; }
  /// Whether the region may have several blocks.
  bool isAtFunctionLevel() const { return scopes.size() == firstVisibleScope + 1; }
  int remainingOps() const;

  int64_t blockSize() const { return launch.geometry.blockSize(); }
  int64_t threads() const { return launch.geometry.threads(); }
  /// The thread's number in the launch, which is its row of each buffer.
  Value row() { return imported(threadRow); }
  /// Its number in the workgroup.
  Value localId() { return imported(threadInBlock); }
  /// The row of the workgroup's first thread.
  Value firstRow() { return blockRow ? imported(*blockRow) : index(0); }
  bool hasWholeSubgroups() const;
  /// A row that goes by subgroup and lane. What is read and written only there is the same under
  /// every mapping of threads to lanes. Needs whole subgroups.
  Value laneRow();

  // Operands.cpp: where values come from.

  /// A scalar or one of the case's vector shapes.
  Type anyType(ElementType element);
  /// The types of a region's results, the first being `element`.
  Types someTypes(ElementType element, int least);
  /// An earlier result or something new. A float is finite, and small enough to multiply.
  Value operand(const Type &type) { return find(type, Quality::Any); }
  Value exactOperand(const Type &type) { return find(type, Quality::Exact); }
  Value tameOperand(const Type &type) { return find(type, Quality::Tame); }
  Values tameOperands(const Types &types);
  Value drawn(const Type &type, Draw draw, Source source = Source::Any);
  /// The types have one shape.
  Values drawnTogether(const Types &types, DrawTuple draw, Source source = Source::Any);
  Value plain(const Type &type, Source source = Source::Any);
  /// An integer from `low` to `high`, drawn or made from an earlier result.
  Value bounded(const Type &type, int64_t low, int64_t high);
  /// An i1, or a vector of them, that is true in about half of the threads or workgroups.
  Value condition(const Type &type = I1, bool mustBeUniform = false);
  /// Whether this op is to meet NaN, infinities and -0.
  bool wantsSpecials(ElementType element);
  Value load(const Memory &memory, const Values &indices);
  /// How many more forms of an op to write on the same operands, up to `most`. A driver takes far
  /// longer to compile a load than an op.
  int drawVariantCount(int most);
  /// `op`, and perhaps some others that `emit` writes, to share their operands.
  std::vector<std::string> withSiblings(std::string_view op, Emitter *emit, ElementType element);

  // Results.cpp: how values reach the output.

  /// A result that later ops may use. It reaches the output by the end of its region.
  void offer(Value value, FloatFacts facts);
  void offer(const Value &value) { offer(value, value.facts); }
  /// A value that later ops may use, and that need not reach the output.
  void lend(const Value &value);
  /// Those that this region has offered, and has yet to show.
  Values recentResults() const;
  void offerAll(const Values &values);
  /// An index that is known at compile time, which later ops may use only if they may fold.
  void offerKnownIndex(const Value &value);
  /// A result that may be special or undecided. It gets a slot, and nothing else depends on it.
  void output(const Value &value) { outputAt(value, row()); }
  void outputAt(const Value &value, const Value &where);
  /// `value` needs no slot of its own, since any change in it changes a result that has one.
  void markShown(const Value &value);
  /// Outputs all that the region has offered so far.
  void flush();
  void store(const Value &value, const Memory &memory, const Values &indices);

  /// The buffer of this role and type, which is made on first use.
  Buffer &buffer(std::string_view role, ElementType element);
  bool hasBuffer(std::string_view role, ElementType element) const;
  /// A name for the buffer in this function.
  Memory access(const Buffer &buffer);
  /// Adds `count` columns of drawn numbers, and returns the first one's index.
  int64_t addColumns(Buffer &buffer, int64_t count, Draw draw);
  int64_t addPlainColumns(Buffer &buffer, int64_t count);

  Launch launch;

private:
  enum class Quality : uint8_t { Any, Exact, Tame };
  struct Entry {
    Value value;
    bool isShown = false, isReusable = true;
  };
  struct Scope {
    std::vector<Entry> entries;
    bool isUniform = true;
    int64_t trips = 1;
    int opLimit = 0;
  };

  void addDrawnStatements();
  void addGeneStatements();
  void addStatement(const WeightedOp &op, ElementType element);
  void numberThreads();
  void offerPosition();
  Value linearId(std::string_view idOp, std::string_view sizeOp, const Dim3 &sizes);
  Value find(const Type &type, Quality quality);
  std::optional<Value> reuse(const Type &type, Quality quality);
  Value sharedCondition();
  Value create(const Type &type, Quality quality);
  Value loadColumns(const Type &type, const Numbers &numbers, const Value &where);
  Value passArgument(const Type &type, const Numbers &numbers);
  Value assemble(const Type &type, const Values &lanes);
  void readPreviousLaunch();
  bool goesIntoChecksum(const Type &type) const;
  Value weightedSum(Value vector);
  Value toWord(Value value);
  void storeChecksum(Value sum);
  Buffer::Form drawForm();

  const Launch *previous;
  /// Those still to be written, if genes drive this kernel.
  std::optional<std::span<const Gene>> genes;
  std::string suffix;
  std::vector<Scope> scopes;
  size_t firstVisibleScope = 0;
  Value threadRow, threadInBlock;
  std::optional<Value> blockRow, rowOfLane;
  int64_t loopPasses = 0, workgroupBytes = 0;
  int formPercent = 0;
};

} // namespace vksmith::generator
