#include "conformance/transform/Transformer.h"

#include "conformance/input/Parsing.h"
#include "conformance/transform/Coverage.h"
#include "conformance/transform/Fingerprint.h"
#include "conformance/transform/GuiltyRewrite.h"
#include "conformance/transform/LinkedPass.h"
#include "conformance/transform/OutsideTool.h"
#include "conformance/transform/PatternWatcher.h"
#include "conformance/transform/Plugins.h"
#include "conformance/transform/catalogue/Catalogue.h"
#include "conformance/transform/catalogue/Registration.h"
#include "lowering/Pipeline.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace vksmith::transform {

using namespace mlir;

namespace {

constexpr unsigned kMostRandomPasses = 4;
/// Reading a case and running it once cost as much as several passes do.
constexpr unsigned kRandomPipelinesPerCase = 4;

/// In ops. Further passes on a program that has grown by more would be slow, and look like hangs.
constexpr size_t kMostGrowth = 600;

size_t opCountOf(ModuleOp program) {
  size_t count = 0;
  program.walk([&](Operation *) { ++count; });
  return count;
}

std::string titleOf(const Rewriter &rewriter) {
  return rewriter.step.pass.empty() ? "the tool" : rewriter.step.pass;
}

/// One to four passes, each drawn to suit the program as the last one left it.
llvm::Error forRandomPasses(std::mt19937_64 &random, const Program &program, unsigned indexWidth,
                            function_ref<llvm::Error(const Step &)> take) {
  size_t mostOps = opCountOf(*program) + kMostGrowth;
  for (uint64_t left = 1 + random() % kMostRandomPasses;
       left != 0 && opCountOf(*program) <= mostOps; --left) {
    std::string drawn = drawPass(*program, random, indexWidth);
    if (drawn.empty())
      break;
    if (llvm::Error error = take(llvm::cantFail(parsePipeline(drawn)).front()))
      return error;
  }
  return llvm::Error::success();
}

} // namespace

/// One program on its way through the steps.
class Transformer::Run {
public:
  Run(Transformer &owner, Program &program, const Job &job)
      : owner(owner), progress(owner.progress), program(program), job(job),
        observing{owner.options.stepBudget, owner.options.indexWidth, job.subgroupSize} {}

  CheckResult run() {
    llvm::Error error = observeSource();
    if (!error)
      error = owner.chosen.empty() ? takeRandomSteps() : takeChosenSteps();
    CheckResult result = error ? resultOf(std::move(error)) : conclusion();
    result.passRuns = totals.passRuns;
    result.judgedPassRuns = totals.judgedPassRuns;
    result.executed = std::move(totals.executed);
    result.failure.steps = steps;
    if (job.gathersEvidence && !isFailure(result.verdict) && program)
      result.evidence.reproducer = input::printedToParse(*program);
    return result;
  }

private:
  llvm::Error observeSource() {
    using Ended = reference::Outcome::Status;
    progress.enter(Stage::Reference);
    reference::ObservingOptions counting = observing;
    counting.countsOps = job.countsOps;
    behaviour = reference::observe(*program, counting);
    totals.executed = behaviour.outcome.executed;
    if (behaviour.outcome.status == Ended::Finished)
      return llvm::Error::success();
    Verdict verdict = behaviour.outcome.status == Ended::Undefined  ? Verdict::Undefined
                      : behaviour.outcome.status == Ended::TooLarge ? Verdict::BadInput
                                                                    : Verdict::Unsupported;
    return conclude(verdict, behaviour.outcome.message);
  }

  llvm::Error takeChosenSteps() {
    for (Rewriter *rewriter : owner.chosen)
      if (llvm::Error error = take(*rewriter))
        return error;
    return unjudged ? conclude(*unjudged) : llvm::Error::success();
  }

  llvm::Error takeRandomSteps() {
    std::mt19937_64 random(llvm::xxh3_64bits(job.text));
    Program source = std::move(program);
    reference::Behaviour original = behaviour;
    for (unsigned left = job.goesOn ? 1 : kRandomPipelinesPerCase; left != 0; --left) {
      program = source->clone();
      behaviour = original;
      steps.clear();
      if (llvm::Error error = forRandomPasses(random, program, observing.indexWidth,
                                              [&](const Step &step) { return takeOrSkip(step); }))
        return error;
    }
    return llvm::Error::success();
  }

  /// A drawn pass that cannot be judged is left out, so that the others still are.
  llvm::Error takeOrSkip(const Step &step) {
    llvm::Expected<Rewriter *> rewriter = owner.linkedPass(step);
    if (!rewriter)
      return rewriter.takeError();
    llvm::Error error = take(**rewriter);
    if (!error)
      return error;
    CheckResult result = resultOf(std::move(error));
    if (result.verdict != Verdict::Unsupported)
      return conclude(std::move(result));
    steps.pop_back();
    skipped = std::move(result);
    return llvm::Error::success();
  }

  /// After an error, `program` is as it was, and the last of `steps` is this one.
  llvm::Error take(Rewriter &rewriter) {
    const Step &step = rewriter.step;
    steps.push_back(step.str());
    if (std::string why =
            brokenPrecondition(step.pass, step.options, *program, observing.indexWidth);
        !why.empty()) {
      count(step, PassOutcome::Declined);
      return conclude(Verdict::Unsupported, step.pass + " does not apply: " + why);
    }
    Program rewritten = program->clone();
    rewriter.prepare(*rewritten);
    llvm::hash_code before = fingerprintOf(*rewritten);
    if (llvm::Error error = apply(rewriter, rewritten)) {
      count(step, PassOutcome::Declined);
      return error;
    }
    if (fingerprintOf(*rewritten) != before)
      return judge(rewriter, std::move(rewritten));
    count(step, PassOutcome::Untouched);
    steps.pop_back();
    return llvm::Error::success();
  }

  llvm::Error apply(Rewriter &rewriter, Program &rewritten) {
    progress.enter(Stage::Transform);
    progress.pass.set(rewriter.step.pass);
    progress.transformSteps.set(llvm::join(steps, "\n"));
    ++totals.passRuns;
    PatternWatcher watcher(owner.context, progress);
    if (job.countsPatterns)
      watcher.onFired = [&](const std::string &pattern, StringRef op) {
        ++totals.executed[coverageKeyOf(pattern, op)];
      };
    return rewriter.apply(rewritten);
  }

  /// The program as it stands, with the leeway of a pass that approximates.
  reference::Behaviour permittedAfter(const Step &step) {
    reference::ObservingOptions loose = observing;
    loose.approximations = approximationsOf(step.pass, step.options);
    if (loose.approximations.empty())
      return behaviour;
    progress.stage = Stage::Reference;
    reference::Behaviour permitted = reference::observe(*program, loose);
    progress.stage = Stage::Transform;
    return permitted;
  }

  llvm::Error judge(Rewriter &rewriter, Program rewritten) {
    reference::Behaviour permitted = permittedAfter(rewriter.step);
    Judge judgeOf{permitted, observing, progress};
    Judgement judgement =
        permitted.outcome.status == reference::Outcome::Status::Finished
            ? judgeOf(*rewritten)
            : Judgement{{Verdict::Unsupported, {Reason::Stated, permitted.outcome.message}}};
    CheckResult &result = judgement.result;
    if (result.verdict == Verdict::Unsupported) {
      count(rewriter.step, PassOutcome::Unjudged);
      result.failure.detail.insert(0, "the result of " + titleOf(rewriter) + " cannot be judged: ");
      if (owner.chosen.empty())
        return conclude(std::move(result));
      // A later step may bring it back to ops that the reference knows.
      unjudged = std::move(result);
      program = std::move(rewritten);
      return llvm::Error::success();
    }
    count(rewriter.step, PassOutcome::Judged);
    ++totals.judgedPassRuns;
    if (result.verdict != Verdict::Pass)
      return blame(rewriter, judgeOf, std::move(rewritten), std::move(result));
    totals.comparisons += result.comparisons;
    behaviour = std::move(judgement.behaviour);
    program = std::move(rewritten);
    unjudged.reset();
    return llvm::Error::success();
  }

  llvm::Error blame(Rewriter &rewriter, const Judge &judgeOf, Program rewritten,
                    CheckResult result) {
    result.failure.pass = rewriter.step.pass;
    if (job.gathersEvidence)
      result.evidence.after[result.failure.pass] =
          input::printed(*rewritten, /*isGeneric=*/result.verdict == Verdict::InvalidIr);
    // Invalid IR may not survive being destroyed.
    if (result.verdict == Verdict::InvalidIr)
      std::ignore = rewritten.release();
    if (unjudged && result.verdict == Verdict::Mismatch) {
      result.failure.notes = "an earlier step may be at fault, since " + unjudged->failure.detail;
    } else {
      Program source = program->clone();
      rewriter.prepare(*source);
      traceRewrite(result, *source, rewriter, judgeOf, job.gathersEvidence);
    }
    return conclude(std::move(result));
  }

  void count(const Step &step, PassOutcome outcome) {
    if (job.countsOps && !step.pass.empty())
      ++totals.executed[coverageKeyOf(step.pass, outcome)];
  }

  CheckResult conclusion() {
    if (totals.judgedPassRuns != 0)
      return {.remark = totals.comparisons.describe(), .comparisons = totals.comparisons};
    return skipped.value_or(CheckResult{
        Verdict::Untouched, {Reason::Stated, "the passes changed nothing, so nothing was tested"}});
  }

  Transformer &owner;
  Progress &progress;
  Program &program;
  const Job &job;
  reference::ObservingOptions observing;

  /// Of the last program that could be judged.
  reference::Behaviour behaviour;
  std::vector<std::string> steps;
  /// Why `program` could not be judged, and why the last drawn pass was left out.
  std::optional<CheckResult> unjudged, skipped;
  CheckResult totals;
};

Transformer::Transformer(MLIRContext &context, Progress &progress)
    : context(context), progress(progress) {}
Transformer::~Transformer() = default;

llvm::Expected<Rewriter *> Transformer::linkedPass(const Step &step) {
  std::unique_ptr<Rewriter> &pass = passes[step.str()];
  if (!pass)
    if (llvm::Error error = createLinkedPass(context, step, pluginFlagsOf(options)).moveInto(pass))
      return error;
  return pass.get();
}

llvm::Error Transformer::configure(const toolchain::Options &wanted) {
  options = wanted;
  chosen.clear();
  registerUpstreamPasses();
  if (!std::exchange(hasDialects, true)) {
    DialectRegistry ours, all;
    lowering::registerDialects(ours);
    registerUpstreamDialects(all);
    context.appendDialectRegistry(all);
    // Canonicalization takes the patterns of the loaded dialects, which must not depend on history.
    for (StringRef name : ours.getDialectNames())
      if (name != "llvm" && name != "spirv")
        context.getOrLoadDialect(name);
  }
  if (llvm::Error error = loadPlugins(options, context))
    return error;
  if (!options.transformCommand.empty()) {
    if (!tool || tool->shellCommand != options.transformCommand)
      tool = std::make_unique<OutsideTool>(options.transformCommand, progress);
    chosen = {tool.get()};
    return llvm::Error::success();
  }
  if (options.transform == kRandom)
    return llvm::Error::success();
  llvm::Expected<std::vector<Step>> steps = parsePipeline(options.transform);
  if (!steps)
    return steps.takeError();
  for (const Step &step : *steps)
    if (llvm::Error error = linkedPass(step).moveInto(chosen.emplace_back()))
      return error;
  return llvm::Error::success();
}

CheckResult Transformer::check(Program &program, const Job &job) {
  if (options.transformCommand.empty() || job.upcoming.empty())
    return Run(*this, program, job).run();
  tool->expect(job.text, job.upcoming);
  CheckResult result = Run(*this, program, job).run();
  // A report must repeat with its case alone.
  tool->expect("", {});
  return isFailure(result.verdict) ? Run(*this, program, job).run() : result;
}

llvm::Error Transformer::apply(Program &program, StringRef text) {
  auto take = [&](Rewriter &rewriter) -> llvm::Error {
    progress.enter(Stage::Transform);
    progress.pass.set(rewriter.step.pass);
    rewriter.prepare(*program);
    if (llvm::Error error = rewriter.apply(program))
      return error;
    llvm::Error invalid = requireValid(*program);
    if (invalid)
      std::ignore = program.release();
    return invalid;
  };
  for (Rewriter *rewriter : chosen)
    if (llvm::Error error = take(*rewriter))
      return error;
  if (!chosen.empty())
    return llvm::Error::success();
  std::mt19937_64 random(llvm::xxh3_64bits(text));
  return forRandomPasses(random, program, options.indexWidth, [&](const Step &step) {
    llvm::Expected<Rewriter *> rewriter = linkedPass(step);
    return rewriter ? take(**rewriter) : rewriter.takeError();
  });
}

} // namespace vksmith::transform
