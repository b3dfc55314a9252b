// What checking one program can conclude.
#pragma once

#include "llvm/Support/JSON.h"

#include <map>
#include <string>

namespace vksmith::check {

enum class Verdict : uint8_t {
  Pass,
  Mismatch,
  InvalidSpirv,
  CompilerCrash,
  DriverCrash,
  DeviceLost,
  Timeout,
  Unsupported,
  Undefined,
  /// vksmith itself crashed, outside the compiler and the driver.
  InternalError,
  /// The file does not parse or verify, or a flag names something unusable.
  BadInput,
};

inline constexpr const char *kVerdictNames[] = {
    "pass",    "mismatch",    "invalid-spirv", "compiler-crash", "driver-crash", "device-lost",
    "timeout", "unsupported", "undefined",     "internal-error", "bad-input"};

inline const char *nameOf(Verdict verdict) { return kVerdictNames[static_cast<size_t>(verdict)]; }
std::optional<Verdict> verdictNamed(llvm::StringRef name);

/// Whether something under test went wrong, rather than the program.
bool isFailure(Verdict verdict);

enum ExitStatus : uint8_t { kAllWell = 0, kFailureFound = 1, kBadInput = 2, kUnsupported = 77 };
ExitStatus exitStatusOf(Verdict verdict);

enum class Stage : uint8_t { Load, Compile, Validate, Reference, Driver };

/// The elements that kernels wrote or printed, by how they could be compared.
struct Comparisons {
  uint64_t exact = 0, interval = 0, open = 0;

  Comparisons &operator+=(const Comparisons &other);
  std::string describe() const;
};

/// Starts the message of a mismatch that the SPIR-V evaluator finds in a module itself.
inline constexpr const char *kUndefinedSpirv = "the SPIR-V is undefined: ";

namespace evidence {
/// The program with upstream's attributes. After a mismatch it also prints kMarker and then a
/// differing element, which kCheckLines expect to be right.
inline constexpr const char *kReproducer = "reproducer", *kCheckLines = "check-lines";
inline constexpr const char *kMarker = "observed";
/// Lines of "location op pattern", separated by tabs, in the order tried.
inline constexpr const char *kPatterns = "patterns";
/// Prefixes of a pass's name.
inline constexpr const char *kBefore = "before ", *kAfter = "after ";
inline constexpr const char *kSpirv = "spirv", *kAmber = "amber";
/// A module of the program's gpu.binary ops.
inline constexpr const char *kBinaries = "binaries";
/// An instruction that met NaN, Inf or -0 where the module did not ask to keep them.
inline constexpr const char *kUnpreservedSpecial = "unpreserved-special";
/// A read of what another invocation wrote to a buffer, where no barrier orders buffers.
inline constexpr const char *kUnorderedRead = "unordered-read";
} // namespace evidence

struct CheckResult {
  Verdict verdict = Verdict::Pass;
  /// The first line sums it up.
  std::string message = {};
  /// For a crash or a timeout: what was running.
  Stage stage = Stage::Load;
  std::string pass = {}, pattern = {};
  Comparisons comparisons = {};
  /// As reference::Outcome::executed, if it was asked for.
  std::map<std::string, uint64_t> executed = {};
  /// Texts for a report, under the names in `evidence`, if they were asked for.
  std::map<std::string, std::string> evidence = {};
};

/// A JSON string, with any bytes that are not UTF-8 replaced.
llvm::json::Value textToJson(llvm::StringRef text);

llvm::json::Value toJSON(const Comparisons &comparisons);
llvm::json::Value toJSON(const CheckResult &result);
bool fromJSON(const llvm::json::Value &json, Comparisons &comparisons, llvm::json::Path path);
bool fromJSON(const llvm::json::Value &json, CheckResult &result, llvm::json::Path path);

/// Ends a check early with a result.
class Concluded : public llvm::ErrorInfo<Concluded> {
public:
  static char ID;
  explicit Concluded(CheckResult result) : result(std::move(result)) {}
  void log(llvm::raw_ostream &out) const override { out << result.message; }
  std::error_code convertToErrorCode() const override { return llvm::inconvertibleErrorCode(); }

  CheckResult result;
};

llvm::Error conclude(Verdict verdict, const llvm::Twine &message);
/// Any other kind of error is bad input.
CheckResult resultOf(llvm::Error error);

} // namespace vksmith::check
