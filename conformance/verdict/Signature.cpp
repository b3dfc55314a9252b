#include "conformance/verdict/Signature.h"

#include "conformance/verdict/Frames.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

namespace vksmith {
namespace {

std::string withoutMatches(std::string text, const llvm::Regex &regex) {
  for (llvm::SmallVector<llvm::StringRef> groups; regex.match(text, &groups);)
    text.erase(groups[0].data() - text.data(), groups[0].size());
  return text;
}

std::string gistOf(const Failure &failure) {
  static const llvm::Regex kPlaceAndTail(
      "^.*:[0-9]+:[0-9]+: |(, in |, and the value | or |, but got ).*$");
  static const llvm::Regex kParticulars(
      "'[^']*'|%[A-Za-z0-9_]+|[A-Z][a-z]*[A-Z][A-Za-z]*[a-z][A-Za-z]*|: [A-Z][a-z]+$|[0-9]+");
  return withoutMatches(withoutMatches(failure.key(), kPlaceAndTail), kParticulars);
}

/// Whether the verifier objects to where new ops stand, which all patterns of a pass tend to
/// overlook alike: in a mask or a region of one block, between casts, or in another symbol table.
std::optional<llvm::StringRef> brokenSurroundings(llvm::StringRef diagnostic) {
  if (diagnostic.starts_with("'vector.mask' op"))
    return "in a mask";
  if (diagnostic.contains("to have 0 or 1 blocks"))
    return "in a region of one block";
  if (diagnostic.starts_with("'llvm.bitcast' op"))
    return "at the casts of its converter";
  if (diagnostic.contains("does not reference a valid"))
    return "in another symbol table";
  return std::nullopt;
}

/// A fold or a pattern is one fault, whichever pass applies it and however the damage shows.
/// The verifier's message does not count: a value of the wrong type has one for each of its users.
std::string signatureOfPass(const CheckResult &result) {
  const Failure &failure = result.failure;
  llvm::StringRef pattern = llvm::StringRef(failure.pattern).split('<').first;
  std::string site = pattern.empty() ? failure.pass : pattern.str();
  if (result.verdict == Verdict::CompilerCrash) {
    // Whether a use of an erased value crashes the verifier or fails it is a matter of chance.
    if (isCrashOnDamagedIr(failure.frames))
      return llvm::formatv("{0} by {1}", nameOf(Verdict::InvalidIr), failure.pass);
    auto [frames, namesTheCode] = crashSiteOf(failure.frames);
    site = namesTheCode ? frames : pattern.empty() ? site + " " + frames : site;
  } else if (result.verdict == Verdict::Mismatch && !pattern.empty()) {
    // A pattern for any op, such as one that asks an analysis, has the faults of each. The
    // instances of a template share theirs.
    if (pattern == failure.pattern)
      site += " " + result.evidence.rewrite.op;
  } else if (auto where = brokenSurroundings(failure.detail);
             where && result.verdict == Verdict::InvalidIr) {
    site = failure.pass + " " + where->str();
  }
  return llvm::formatv("{0} by {1}", nameOf(result.verdict), llvm::StringRef(site).trim(": "));
}

} // namespace

std::string patternFamily(llvm::StringRef pattern) {
  llvm::StringRef name = pattern.split('<').first;
  return name.substr(name.rfind(':') + 1).str();
}

std::string causeOfSkip(const CheckResult &result) {
  static const llvm::Regex kQuotedOp("['\"]([a-z_]+\\.[A-Za-z0-9_.]+)['\"]");
  std::string line = result.failure.key();
  if (llvm::SmallVector<llvm::StringRef> groups; kQuotedOp.match(line, &groups))
    return groups[1].str();
  return llvm::StringRef(gistOf(result.failure)).trim(": ").str();
}

std::string signatureOf(const CheckResult &result) {
  if (result.failure.stage == Stage::Transform && isFailure(result.verdict))
    return signatureOfPass(result);
  std::string gist = gistOf(result.failure);
  // A reduction must not drift to a kernel that stores nothing.
  if (result.verdict == Verdict::Pass &&
      result.comparisons.exact + result.comparisons.interval != 0)
    gist = "compared";
  // The call and the frames say where a driver crashed. Triage goes by those, once it has reduced.
  if (result.failure.stage == Stage::Driver)
    return llvm::formatv("{0}: {1}  ", nameOf(result.verdict), llvm::StringRef(gist).rtrim(": "));
  if (!result.failure.frames.empty())
    gist += " at " + llvm::join(result.failure.frames, ", ");
  return llvm::formatv("{0}: {1} {2} {3}", nameOf(result.verdict),
                       llvm::StringRef(gist).rtrim(": "), result.failure.pass,
                       patternFamily(result.failure.pattern));
}

} // namespace vksmith
