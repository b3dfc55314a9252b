// What came of checking one program, and how a check ends early with it.
#pragma once

#include "conformance/verdict/Evidence.h"
#include "conformance/verdict/Verdict.h"

#include "llvm/Support/Error.h"

namespace vksmith {

/// The elements that kernels wrote or printed, by how they could be compared.
struct Comparisons {
  uint64_t exact = 0, interval = 0, open = 0;

  Comparisons &operator+=(const Comparisons &other);
  std::string describe() const;
};

/// A buffer as a made-up @main leaves it, for --save and --expect.
struct ExportedBuffer {
  uint32_t argument = 0;
  std::string bytes;
  /// As reference::Options::onExport has them.
  std::vector<double> bounds;

  friend auto fieldsOf(ExportedBuffer &e) { return std::tie(e.argument, e.bytes, e.bounds); }
};

struct CheckResult {
  Verdict verdict = Verdict::Pass;
  /// Unless it passed.
  Failure failure = {};
  /// If it passed: how much that says.
  std::string remark = {};
  Comparisons comparisons = {};
  /// vksmith itself crashed on it, and this result is from another try.
  std::optional<Failure> earlierCrash = {};
  /// Under --transform: how often a pass ran, and how often the reference judged what it had
  /// changed.
  uint64_t passRuns = 0, judgedPassRuns = 0;
  bool ranOutOfSteps = false;
  std::vector<ExportedBuffer> exports = {};

  // Each only if the request asked for it.
  /// As reference::Outcome::executed.
  std::map<std::string, uint64_t> executed = {};
  Evidence evidence = {};
  /// A module of the program's gpu.binary ops.
  std::string binaries = {};

  /// For people. The first line sums it up.
  std::string message() const { return verdict == Verdict::Pass ? remark : failure.describe(); }
  std::string describeEarlierCrash() const {
    return earlierCrash ? "on the first try, " + earlierCrash->describe() : "";
  }
  /// Whether it failed in running the compiled kernel, rather than on the way there.
  bool failedInExecution() const {
    return (verdict == Verdict::Mismatch && failure.stage != Stage::Transform) ||
           failure.stage == Stage::Driver;
  }

  friend auto fieldsOf(CheckResult &r) {
    return std::tie(r.verdict, r.failure, r.remark, r.comparisons, r.earlierCrash, r.passRuns,
                    r.judgedPassRuns, r.ranOutOfSteps, r.exports, r.executed, r.evidence,
                    r.binaries);
  }
};

/// Ends a check early with a result.
class Concluded : public llvm::ErrorInfo<Concluded> {
public:
  static char ID;
  explicit Concluded(CheckResult result) : result(std::move(result)) {}
  void log(llvm::raw_ostream &out) const override { out << result.message(); }
  std::error_code convertToErrorCode() const override { return llvm::inconvertibleErrorCode(); }

  CheckResult result;
};

llvm::Error conclude(CheckResult result);
/// For a refusal, or a program that is at fault. A failure of what is under test needs a Reason.
llvm::Error conclude(Verdict verdict, const llvm::Twine &why);
llvm::Error conclude(Verdict verdict, Place place, const llvm::Twine &why);
/// Any other kind of error is bad input.
CheckResult resultOf(llvm::Error error);

} // namespace vksmith
