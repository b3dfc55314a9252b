// A fault of a driver or of a tool, in terms of SPIR-V alone.
#include "fuzz/triage/Triage.h"

#include "conformance/spirv/Disassembly.h"
#include "conformance/verdict/Signature.h"
#include "fuzz/reducer/SpirvReducer.h"
#include "support/Command.h"

#include "llvm/ADT/StringExtras.h"

namespace vksmith::triage {

using check::Extra;
using check::Route;
using forms::Words;
using llvm::StringRef;

namespace {

using Arguments = std::vector<std::string>;

bool choosesPass(StringRef word) {
  return (word.starts_with("--") && !word.starts_with("--target-env") &&
          !word.starts_with("--preserve")) ||
         word == "-O" || word == "-Os";
}

/// What spirv-opt says that it runs for the command, as flags.
Arguments passesOf(const std::string &command, const Words &spirv) {
  std::optional<CommandOutcome> outcome = llvm::expectedToOptional(runCommand(
      "timeout -s KILL 10 bash -c " + shellQuoted(command + " --print-all") +
          " 2>&1 >/dev/null | grep -a '^; IR before pass' >&2",
      {reinterpret_cast<const char *>(spirv.data()), spirv.size() * sizeof(uint32_t)}, ".spv", ""));
  Arguments flags;
  for (StringRef line : llvm::split(outcome ? StringRef(outcome->errors) : "", '\n'))
    if (line.consume_front("; IR before pass "))
      flags.push_back("--" + line.trim().str());
  return flags;
}

} // namespace

void Triage::blameTool(Finding &finding, toolchain::Options &options) {
  CheckResult before =
      check(finding.reducedText, options.withTool(""), Route::SpirvEvaluator, Extra::Evidence);
  if (before.verdict != Verdict::Pass)
    return;
  finding.grounds.emplace_back(
      "The module that the tool is given is valid and, evaluated on the CPU, right.");
  auto failsWith = [&](const Arguments &words) {
    return signatureOf(check(finding.reducedText, options.withTool(llvm::join(words, " ")))) ==
           signatureOf(finding.result);
  };
  Arguments words;
  for (StringRef word : llvm::split(options.spirvTool, ' '))
    words.emplace_back(word);
  auto dropNeedlessFlags = [&] {
    for (size_t position = words.size(); position-- > 0 && !(shouldStop && shouldStop());)
      if (Arguments fewer = words; choosesPass(words[position])) {
        fewer.erase(fewer.begin() + position);
        if (failsWith(fewer))
          words = fewer;
      }
  };
  dropNeedlessFlags();
  if (auto recipe = llvm::find_if(words, [](StringRef word) { return word.starts_with("-O"); });
      recipe != words.end() && llvm::count_if(words, choosesPass) == 1) {
    Arguments spelled(words.begin(), recipe);
    llvm::append_range(spelled, passesOf(llvm::join(words, " "), before.evidence.launched.words));
    spelled.insert(spelled.end(), recipe + 1, words.end());
    if (failsWith(spelled)) {
      words = spelled;
      dropNeedlessFlags();
    }
  }
  options.spirvTool = finding.toolCommand = llvm::join(words, " ");
  // Those before it only prepare the ground.
  for (StringRef word : words)
    if (choosesPass(word))
      finding.toolFlag = word.ltrim('-').split('=').first;
}

void Triage::reduceAsSpirv(Finding &finding, const toolchain::Options &options,
                           const Explanation &explanation) {
  const toolchain::Options alone = options.withTool("");
  KernelSpirv start =
      check(finding.reducedText, alone, Route::SpirvEvaluator, Extra::Evidence).evidence.launched;
  auto evaluate = [&](const Words &spirv, Extra extra = Extra::None, const Arguments &passes = {}) {
    return check(finding.reducedText, alone, Route::SpirvEvaluator, extra, {},
                 {{start.kernel, spirv}, passes});
  };
  auto run = [&](const Words &spirv, Extra extra = Extra::None,
                 const drivers::Hiding &hiding = {}) {
    return check(finding.reducedText, options, Route::Driver, extra, hiding,
                 {{start.kernel, spirv}});
  };
  bool takesAnyValue = finding.result.verdict != Verdict::Mismatch;
  auto isSound = [&](const Words &spirv) {
    CheckResult result = evaluate(spirv);
    return result.verdict == Verdict::Pass ||
           (takesAnyValue && result.failure.reason == Reason::WrongResult);
  };
  auto failsAlike = [&](const CheckResult &result) {
    return signatureOf(result) == signatureOf(finding.result) &&
           result.failure.pass == finding.result.failure.pass;
  };
  reducer::SpirvJudge judge{
      .keepsFailure =
          [&](const Words &spirv) {
            return isSound(spirv) && failsAlike(run(spirv)) &&
                   (explanation.hiding.empty() ||
                    signatureOf(run(spirv, Extra::None, explanation.hiding)) ==
                        explanation.signature);
          },
      .passes = [&](const Words &spirv) { return run(spirv).verdict == Verdict::Pass; },
      .valuesIn =
          [&](const Words &spirv) {
            return evaluate(spirv, Extra::EvidenceAndValues).evidence.values;
          },
      .optimized =
          [&](const Words &spirv, const Arguments &passes) {
            return evaluate(spirv, Extra::Evidence, passes).evidence.launched.words;
          },
      .shouldStop = [&] { return shouldStop && shouldStop(); },
      .takesAnyValue = takesAnyValue};
  finding.spirv = start.words;
  // Each candidate of a hang would take the whole time limit.
  if (start.empty() || finding.isFlaky || finding.result.verdict == Verdict::Timeout ||
      !finding.knownFault.empty() || !judge.keepsFailure(start.words))
    return;

  finding.spirv = reducer::reduceSpirv(start.words, judge);
  finding.instructions = reducer::findGuiltyInstructions(finding.spirv, judge);
  finding.assembly = spirv_eval::disassemble(finding.spirv);
  Evidence &evidence = finding.result.evidence;
  Evidence reduced = run(finding.spirv, Extra::Evidence).evidence;
  if (!finding.toolCommand.empty()) {
    evidence.spirv = reduced.spirv;
    return;
  }
  // A crash takes its evidence along, and expects nothing of the results.
  if (takesAnyValue)
    reduced = evaluate(finding.spirv, Extra::Evidence).evidence;
  evidence.amberScript = reduced.amberScript;
  evidence.cProgram = reduced.cProgram;
}

} // namespace vksmith::triage
