#include "fuzz/triage/PassTest.h"

#include "conformance/input/Parsing.h"
#include "conformance/transform/Transformer.h"
#include "fuzz/triage/HostProgram.h"
#include "fuzz/triage/RunLine.h"
#include "support/Command.h"
#include "support/Debug.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Regex.h"

namespace vksmith::triage {
namespace {

using namespace mlir;
using toolchain::StandaloneTest;

/// Only the first of several steps reads the file.
std::string commandOf(ArrayRef<transform::Rewriter *> rewriters) {
  std::string command = rewriters.front()->command();
  for (const transform::Rewriter *rewriter : rewriters.drop_front()) {
    std::string next = rewriter->command();
    command += " | " + next.erase(next.find(" %s"), StringRef(" %s").size());
  }
  return command;
}

/// As a pattern for FileCheck, with the names of values left open.
std::string patternOf(StringRef line) {
  static const llvm::Regex kName(
      "[%^][A-Za-z0-9_#.$-]+(:[0-9]+)?|#(map|set)[0-9]*|affine_(map|set)<.*>|\\[\\[|\\{\\{");
  std::string pattern;
  line = line.trim();
  for (SmallVector<StringRef> groups; kName.match(line, &groups);) {
    pattern += StringRef(line.begin(), groups[0].begin() - line.begin()).str() + "{{.*}}";
    line = line.substr(groups[0].end() - line.begin());
  }
  return pattern + line.str();
}

/// A line that forbids the most telling op that the pass has made.
std::string forbidWhatIsNew(StringRef before, StringRef after) {
  llvm::StringSet<> old;
  for (StringRef line : llvm::split(before, '\n'))
    old.insert(patternOf(line));
  std::string best;
  auto rank = [](StringRef line) {
    return std::pair(!line.empty() && !line.contains("constant"), line.size());
  };
  for (StringRef line : llvm::split(after, '\n'))
    if (std::string pattern = patternOf(line); !old.contains(pattern) && rank(pattern) > rank(best))
      best = pattern;
  return best.empty() ? "" : "// CHECK-NOT: " + best + "\n";
}

/// A line that asks for the most telling op that the pass has removed.
std::string requireWhatIsGone(StringRef before, StringRef after) {
  std::string line = forbidWhatIsNew(after, before);
  return line.empty() ? "" : "// CHECK:" + StringRef(line).split(':').second.str();
}

/// Lines that ask for the first two ops that the pass has swapped to keep their order.
std::string requireOrder(StringRef before, StringRef after) {
  for (auto [first, moved] : llvm::zip(llvm::to_vector(llvm::split(before, '\n')),
                                       llvm::to_vector(llvm::split(after, '\n'))))
    if (patternOf(first) != patternOf(moved))
      return "// CHECK: " + patternOf(first) + "\n// CHECK: " + patternOf(moved) + "\n";
  return "";
}

class TestWriter {
public:
  TestWriter(Finding &finding, Retry retry, ArrayRef<transform::Rewriter *> rewriters)
      : finding(finding), retry(retry), rewriters(rewriters), command(commandOf(rewriters)) {}

  void write(ModuleOp program) {
    bool isWrong = finding.result.verdict == Verdict::Mismatch;
    if (isWrong && runOnCpu(program))
      return;
    for (const transform::Rewriter *rewriter : rewriters)
      rewriter->prepare(program);
    std::string prepared = input::printedToParse(program);
    if (std::optional<CheckResult> result = retry(prepared))
      adopt(prepared, std::move(*result));
    StandaloneTest test{command, "", "The program's RUN line does the same with stock tools."};
    if (finding.result.verdict == Verdict::Timeout)
      test.command = "timeout 10 sh -c " + shellQuoted(command);
    if (isWrong && !checkOutput(test))
      return;
    std::optional<bool> passes = tryRunLine(test, finding.reducedText);
    if (passes == true && finding.result.verdict == Verdict::CompilerCrash)
      passes = passesWithSpoiltHeap(test);
    if (passes)
      finding.grounds.emplace_back(*passes ? "Its RUN line passes with the tools installed here."
                                           : "Its RUN line fails with the tools installed here.");
    finding.standaloneTest = std::move(test);
  }

private:
  void adopt(const std::string &text, CheckResult result) {
    finding.reducedText = text;
    finding.result = std::move(result);
  }

  /// Whether a use of freed memory crashes is chance, unless the C library overwrites it.
  bool passesWithSpoiltHeap(StandaloneTest &test) const {
    StandaloneTest spoilt = test;
    spoilt.command.insert(
        0, "env GLIBC_TUNABLES=glibc.malloc.perturb=165:glibc.malloc.tcache_count=0 ");
    if (tryRunLine(spoilt, finding.reducedText) != false)
      return true;
    test = spoilt;
    return false;
  }

  /// For a fault that running on a CPU does not show, such as poison or a race.
  bool checkOutput(StandaloneTest &test) const {
    StringRef after = finding.result.evidence.after[finding.pass];
    for (auto *describe : {forbidWhatIsNew, requireWhatIsGone, requireOrder})
      if (test.checkLines.empty())
        test.checkLines = describe(finding.reducedText, after);
    test.command += " | FileCheck %s";
    test.note = "The fault could not be shown with `mlir-runner`, so the program's RUN line looks "
                "at the IR that the pass makes.";
    return !test.checkLines.empty();
  }

  bool runOnCpu(ModuleOp program) {
    OwningOpRef<ModuleOp> host = withoutThreads(program);
    std::optional<CpuTest> cpu = host ? cpuTestOf(*host) : std::nullopt;
    std::optional<CheckResult> result = cpu ? retry(cpu->program) : std::nullopt;
    VKSMITH_LOG("triage",
                "on the CPU: " << (result ? cpu->program + cpu->checkLines + cpu->lowerAndRun
                                   : cpu  ? "it passes"
                                          : "it cannot run"));
    if (!cpu || !result)
      return false;
    std::string run = " | " + cpu->lowerAndRun, rest = run + " | FileCheck %s";
    StandaloneTest test{command + rest, cpu->checkLines,
                        "The program's RUN line does the same with stock tools, on the CPU."};
    std::optional<bool> passes = tryRunLine(test, cpu->program);
    if (passes.value_or(result->failure.reason != Reason::ChangedValue))
      return false;
    if (passes.has_value()) {
      if (tryRunLine({"cat %s" + rest, cpu->checkLines, ""}, cpu->program) == true)
        finding.grounds.emplace_back(
            "With the tools installed here, `mlir-runner` gives the expected "
            "output without the pass, and not with it.");
      else if (tryRunLine({command + run, "", ""}, cpu->program) == true)
        finding.grounds.emplace_back(
            "With the tools installed here, `mlir-runner` gives a wrong output after the pass. "
            "Without it, upstream's lowering to LLVM lacks an op of the program or gets it wrong "
            "too, so the expected output is the reference's alone.");
      else
        return false;
    }
    adopt(cpu->program, std::move(*result));
    finding.standaloneTest = std::move(test);
    return true;
  }

  Finding &finding;
  Retry retry;
  ArrayRef<transform::Rewriter *> rewriters;
  std::string command;
};

} // namespace

void addStandaloneTest(Finding &finding, Retry retry) {
  std::unique_ptr<MLIRContext> context = input::createContext();
  Progress progress;
  transform::Transformer transformer(*context, progress);
  if (llvm::errorToBool(transformer.configure(*finding.passOptions)) ||
      transformer.rewriters().empty())
    return;
  if (auto program = llvm::expectedToOptional(
          input::parseProgram(*context, kReducedName, finding.reducedText)))
    TestWriter(finding, retry, transformer.rewriters()).write(**program);
}

} // namespace vksmith::triage
