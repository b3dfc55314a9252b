// Which pass of an outside compiler is at fault.
#include "fuzz/triage/Triage.h"

#include "conformance/verdict/Shape.h"
#include "conformance/verdict/Signature.h"
#include "support/Command.h"
#include "support/Debug.h"
#include "support/Files.h"

#include "llvm/Support/FileUtilities.h"

namespace vksmith::triage {

using check::Route;
using llvm::StringRef;

static bool holdsSpirv(StringRef program) {
  return program.contains("\"spirv.module\"") || program.contains("\"gpu.binary\"");
}

llvm::Error Triage::findGuiltyPass(Finding &finding) {
  Evidence &evidence = finding.result.evidence;
  llvm::ArrayRef<PassInput> inputs = evidence.passInputs;
  if (inputs.empty() || finding.blame != Blame::Compiler)
    return llvm::Error::success();
  auto accuse = [&](size_t position, const llvm::Twine &ground) {
    finding.pass = inputs[position].pass;
    evidence.before[finding.pass] = inputs[position].program;
    if (position + 1 < inputs.size())
      evidence.after[finding.pass] = inputs[position + 1].program;
    finding.grounds.push_back(("`" + finding.pass + "` " + ground).str());
    return llvm::Error::success();
  };
  if (toolchain::endsInPass(finding.result))
    return accuse(inputs.size() - 1, "is the last pass that the compiler began.");

  const toolchain::Options &options = configuration.options;
  CheckResult whole = check(finding.reducedText, options, Route::SpirvEvaluator);
  Route route = whole.verdict == Verdict::Pass ? Route::Driver : Route::SpirvEvaluator;
  std::string signature = signatureOf(route == Route::Driver ? finding.result : whole);
  std::string file = newScratchFolder() + ".mlir";
  llvm::FileRemover remover(file);
  toolchain::Options asPasses = options.withPipeline(toolchain::Options().pipeline);
  asPasses.transformCommand = "cat " + shellQuoted(file);
  asPasses.indexWidth = 32;
  toolchain::Options asCompiler =
      options.withCompiler(configuration.toolchain()->commandToResume(file));

  // The reference cannot judge a program that is half converted, so the first pass that converts
  // the suspect op answers for those.
  std::string suspect = "\"" + OpShape::parse(finding.suspect).op + "\"";
  std::optional<size_t> converter;
  bool wasRightAsSpirv = false;
  for (size_t position = 0; position < inputs.size(); ++position) {
    StringRef before = inputs[position].program;
    bool isLast = position + 1 == inputs.size();
    StringRef after = isLast ? "" : StringRef(inputs[position + 1].program);
    if (after == before)
      continue;
    if (!converter && !isLast && after.count(suspect) < before.count(suspect))
      converter = position;
    if (llvm::Error error = writeFile(file, after))
      return error;
    if (!isLast && !holdsSpirv(after)) {
      Verdict verdict = check(finding.reducedText, asPasses, Route::ReferenceOnly).verdict;
      VKSMITH_LOG("triage", "after " << inputs[position].pass << ": " << nameOf(verdict));
      if (verdict == Verdict::Mismatch && finding.result.verdict == Verdict::Mismatch)
        return accuse(position, "is the first pass to leave a program that computes otherwise.");
      if (verdict == Verdict::Pass)
        converter.reset();
      continue;
    }
    CheckResult result = check(finding.reducedText, isLast ? options : asCompiler, route);
    VKSMITH_LOG("triage", "after " << inputs[position].pass << ": " << nameOf(result.verdict));
    if (result.verdict == Verdict::Pass)
      wasRightAsSpirv = true;
    if (signatureOf(result) != signature)
      continue;
    if (wasRightAsSpirv)
      return accuse(position, "is the first pass to leave SPIR-V that fails.");
    // With no op, the fault may as well be in the passes that ended the compilation.
    if (!StringRef(OpShape::parse(finding.suspect).op).contains('.') || finding.opCount == 0)
      break;
    return accuse(converter.value_or(position),
                  "converts the op, and the first SPIR-V module already fails.");
  }
  return llvm::Error::success();
}

} // namespace vksmith::triage
