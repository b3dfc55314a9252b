#include "conformance/runner/Trial.h"

#include "conformance/transform/Pipeline.h"
#include "conformance/verdict/Signature.h"

#include "llvm/Support/xxhash.h"

namespace vksmith::runner {

static std::string shortened(const std::string &message) {
  constexpr size_t kMessageBytes = 2000;
  return message.size() <= kMessageBytes
             ? message
             : message.substr(0, kMessageBytes) + " [" +
                   std::to_string(message.size() - kMessageBytes) + " more bytes are left out]";
}

Trial::Trial(MonitoredWorker &worker, uint64_t index, Case source)
    : worker(worker), made(std::move(source)) {
  record = {index, made.name, made.op, made.type,
            made.name.empty() ? llvm::xxh3_64bits(made.text) : 0};
  const std::optional<results::Expectations> &expected = worker.subject.expectations;
  std::optional<llvm::StringRef> pattern =
      expected ? expected->skips.match(made.name) : std::nullopt;
  if (pattern)
    made.skipReason = "the skip list has " + pattern->str();
  record.isSkipExpected =
      pattern || (expected && expected->baseline.expectationOf(made.name) == Status::Skip);
  if (made.skipReason.empty())
    return;
  result = {Verdict::Unsupported, {Reason::Stated, made.skipReason}};
  record.status =
      expected && !pattern ? expected->judge(made.name, Verdict::Unsupported) : Status::Skip;
}

check::Request Trial::request() const {
  return {"case.mlir", made.text, worker.subject.configuration.options, check::Route::Driver,
          worker.subject.expectations ? check::Extra::None : check::Extra::ExecutedOps};
}

llvm::Error Trial::judge() {
  const std::optional<results::Expectations> &expected = worker.subject.expectations;
  Verdict verdict = result.verdict;
  Status &status = record.status;
  if (expected)
    status = expected->judge(made.name, verdict);
  else
    status = verdict == Verdict::Undefined ? Status::Skip : statusOf(verdict);
  if (!expected || !failsTheRun(status))
    return worker.requireLiveDevice();

  if (llvm::Error error = worker.requireLiveDevice())
    return error;
  if (result.failedInExecution())
    worker.worker.stop();
  llvm::Expected<CheckResult> again = worker.check(request());
  if (!again)
    return again.takeError();
  if (Status second = expected->judge(made.name, again->verdict);
      second == Status::Pass || second == Status::ExpectedFail) {
    status = Status::Flake;
    if (verdict == Verdict::Pass)
      result = std::move(*again);
  }
  return worker.requireLiveDevice();
}

void Trial::completeRecord() {
  record.verdict = result.verdict;
  record.comparisons = result.comparisons;
  if (record.verdict != Verdict::Pass && record.verdict != Verdict::Untouched)
    record.message = shortened(result.message());
  if (result.earlierCrash && !failsTheRun(record.status)) {
    record.status = Status::Flake;
    record.message = shortened(result.describeEarlierCrash());
  }
  record.isSkipExpected &= record.verdict == Verdict::Unsupported;
  if (exitStatusOf(record.verdict) != kAllWell && !isFailure(record.verdict) &&
      made.skipReason.empty())
    record.cause = causeOfSkip(result);
}

void Trial::chooseDetails(const results::Run &run) {
  if (auto seen = run.sightings.find(record.finding);
      seen != run.sightings.end() && seen->second.count >= results::kDetailedSightings) {
    record.message = llvm::StringRef(record.message).split('\n').first.str();
  } else if (!record.message.empty() && !run.info.isSuite()) {
    record.origin = made.origin;
    if (record.origin.empty() && isFailure(record.verdict))
      record.text = made.text;
  }
}

check::Request recheckOf(const results::StoredFinding &finding, const Subject &subject) {
  check::Request request{"reduced.mlir", finding.reducedText, subject.configuration.options};
  toolchain::Options &options = request.options;
  // The fault of a pass may have shown by way of a lowering.
  if (std::string passes = finding.fact("transform"); !passes.empty() && !options.transforms()) {
    options = {};
    options.transform = passes;
    request.route = check::Route::ReferenceOnly;
  } else if (options.transform == transform::kRandom) {
    options.transform = passes;
  }
  return request;
}

} // namespace vksmith::runner
