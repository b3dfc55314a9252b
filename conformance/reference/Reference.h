// The CPU reference: runs a whole program, finds where it is at fault, and judges a device's
// results launch by launch. See docs/judging.md.
#pragma once

#include "target/ElementType.h"

#include "llvm/Support/Error.h"

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace mlir {
class Operation;
} // namespace mlir

namespace vksmith::reference {

/// What the pipeline and the device under test promise for one kernel.
struct Promises {
  struct Floats {
    bool preservesSpecials = true;   ///< SignedZeroInfNanPreserve
    bool roundsToNearest = true;     ///< RoundingModeRTE
    bool preservesDenormals = false; ///< DenormPreserve
  };
  /// A small float is computed in f32.
  static size_t entryOf(ElementType type) {
    return static_cast<size_t>(isSmallFloat(type) ? ElementType::F32 : type);
  }
  Floats &floatsOf(ElementType type) { return floats[entryOf(type)]; }
  const Floats &floatsOf(ElementType type) const { return floats[entryOf(type)]; }

  /// By ElementType. Only the entries of float types are read.
  std::array<Floats, kElementTable.size()> floats;
  /// The pipeline pins each float op that has no `contract` or `reassoc` flag, and keeps MLIR's
  /// meaning where Vulkan gives less. Otherwise only Vulkan's own rules hold.
  bool keepsFloatMeaning = true;
  /// No device is meant: floats are IEEE's, as far as the ops' `fastmath` flags leave them.
  bool followsMlirAlone = false;
  unsigned subgroupSize = 32;
  /// Threads take the lanes of a subgroup from the first on, and only the end of a row or of the
  /// block leaves any over. Otherwise any lane may be empty.
  bool fillsSubgroups = true;
  /// SubgroupUniformControlFlowKHR. Otherwise lanes are sure to be together only where their whole
  /// workgroup is.
  bool subgroupsReconverge = true;
};

/// One executed gpu.printf. Integers are zero-extended, an index has 32 bits, and f16 is widened.
struct Print {
  struct Argument {
    bool isFloat = false;
    unsigned width = 32;
    uint64_t bits = 0;
  };
  std::string format;
  std::vector<Argument> arguments;
};

struct Launch {
  struct Argument {
    /// A scalar's bits, or a vector's elements. An index has the host's 64 bits.
    std::vector<uint64_t> elements;
    /// A memref: its entry in `buffers`, where its aligned pointer lies there, and its layout.
    size_t buffer = 0;
    int64_t baseByte = 0;
    int64_t offset = 0;
    std::vector<int64_t> sizes, strides;
  };
  mlir::Operation *op = nullptr; ///< The gpu.launch_func.
  std::array<uint64_t, 3> grid = {}, block = {};
  std::vector<Argument> arguments;
  /// A copy of each whole allocation that the arguments reach, for the device to change in place.
  std::vector<std::vector<std::byte>> buffers;
};

/// The thing under test.
class Device {
public:
  virtual ~Device() = default;
  /// Called before the reference runs the launch. An error stops the program.
  virtual llvm::Expected<Promises> prepare(const Launch &launch) = 0;
  /// Called only once the reference has found the launch well-defined.
  virtual llvm::Expected<std::vector<Print>> launch(Launch &launch) = 0;
};

/// Values at which arithmetic often goes wrong.
enum class Boundary : uint8_t {
  None,
  Zero,
  One,
  MinusOne,
  SignedMinimum,
  SignedMaximum,
  WidthLessOne,
  PowerOfTwo,
  NegativeZero,
  Subnormal,
  Tie,
  Infinity,
  NaN,
};

/// Told, each time a kernel's arithmetic op runs, which kinds of value one operand had: a bit for
/// each Boundary.
using OperandListener = std::function<void(mlir::Operation *, unsigned operand, uint32_t kinds)>;

/// What the user lets the reference take for granted.
struct Assumptions {
  /// Threads fill subgroups in the order of their linear ids.
  bool hasLinearLanes = false;
  /// 0 for the device's.
  unsigned subgroupSize = 0;
  /// Threads that store one value to one place do not race.
  bool allowsEqualWrites = false;

  bool operator==(const Assumptions &) const = default;
};

/// Host code hands a buffer out by calling a function whose name starts so, with its number, the
/// bytes of an element, and an unranked memref.
inline constexpr std::string_view kExportPrefix = "vksmith_export";
/// On a module: its host code prints floats with enough digits to read them back.
inline constexpr const char *kAllDigitsAttribute = "vksmith.prints_all_digits";

struct Options {
  /// Counts each op once for each invocation that executes it.
  uint64_t stepBudget = 2'000'000'000;
  /// If set, each block has `stepBudget` to itself, and all the blocks of a run have this many.
  std::optional<uint64_t> stepsOfAllBlocks;
  Assumptions assumptions;
  /// Of each launch, only so many blocks are run and compared. 0 means all.
  uint64_t sampledBlocks = 0;
  /// For the blocks of a large launch. The outcome does not depend on it.
  unsigned threads = 1;
  /// Told how many of a launch's blocks are done, from any thread.
  std::function<void(uint64_t done, uint64_t total)> onProgress;
  /// Receives a buffer in row-major order. If any float is known only within an interval, `bounds`
  /// has two ends for each element, which are NaN for the others.
  std::function<void(unsigned number, std::string bytes, std::vector<double> bounds)> onExport;
  /// Of an index in a kernel: 32 or 64. A device has 32.
  unsigned indexWidth = 32;
  /// Null runs the reference alone, with `promises`.
  Device *device = nullptr;
  Promises promises;
  /// Sees each launch, with no buffers unless there is a device. An error stops the program.
  std::function<llvm::Error(const Launch &)> beforeLaunch;
  /// Receives what the host code prints, as mlir-runner would print it.
  std::function<void(std::string_view)> write;
  /// Receives each launch's prints, in order.
  std::function<void(const Print &)> print;
  /// A kernel op whose results are disturbed each time it runs, to measure how well faults show.
  mlir::Operation *perturbed = nullptr;
  /// Fill Outcome::executed.
  bool countsOps = false;
  OperandListener onOperand;
};

/// The elements that kernels wrote or printed, by how they could be compared.
struct Comparisons {
  uint64_t exact = 0, interval = 0, open = 0;
};

struct Difference {
  unsigned launch = 0; ///< Counts from 1.
  std::string kernel;
  /// The first kernel argument that reaches the buffer, and the element in its allocation. No
  /// argument for a print.
  std::optional<unsigned> argument;
  uint64_t element = 0;
  /// Text to show. Decide by the fields below, which are empty for a print.
  std::string got, permitted;
  uint64_t gotBits = 0;
  /// Set for a float element. Like `permittedFloats`, it has only the digits that the text shows.
  std::optional<double> gotFloat;
  /// More than one number is permitted, a NaN aside.
  bool isInterval = false;
  /// For a float element: the one value, which may be a NaN, or the interval's two ends.
  std::vector<double> permittedFloats;
  /// The op that should have stored it. Null for a stray write.
  mlir::Operation *storedBy = nullptr;
};

struct Outcome {
  enum class Status : uint8_t {
    Finished,
    Mismatch,    ///< The program stops at the first launch that differs.
    Undefined,   ///< The program is at fault. An exhausted step budget counts too.
    Unsupported, ///< The reference cannot run an op, or so large a function.
    TooLarge,    ///< The buffers or the launch pass a limit.
    Stopped,     ///< The Device returned an error.
  };
  Status status = Status::Finished;
  /// For the last four: "file:line:column: what", with the op and the invocations.
  std::string message;
  bool ranOutOfSteps = false;
  /// Most of those steps went to one loop whose end nothing bounds.
  bool seemsEndless = false;
  /// The op and the rule that left the first open result so, and what would settle it.
  std::string whyOpen;
  /// Over all launches. They differ only under Options::sampledBlocks.
  uint64_t blocks = 0, blocksRun = 0;
  /// The first few, and how many there were in all.
  std::vector<Difference> differences;
  uint64_t differenceCount = 0;
  Comparisons comparisons;
  unsigned launches = 0;
  /// Kernel ops that ran, as "arith.addi i32" or "scf.for", with the number of such ops.
  std::map<std::string, uint64_t> executed;
  /// A hash of every buffer and print after every launch.
  uint64_t digest = 0;
};

/// `module` is a verified builtin.module whose kernels are outlined.
Outcome run(mlir::Operation *module, const Options &options);

} // namespace vksmith::reference
