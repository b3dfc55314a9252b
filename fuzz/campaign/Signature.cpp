#include "fuzz/campaign/Signature.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

namespace vksmith::campaign {
namespace {

std::string withoutMatches(std::string text, const llvm::Regex &regex) {
  for (llvm::SmallVector<llvm::StringRef> groups; regex.match(text, &groups);)
    text.erase(groups[0].data() - text.data(), groups[0].size());
  return text;
}

} // namespace

std::string patternFamily(llvm::StringRef pattern) {
  llvm::StringRef name = pattern.split('<').first;
  return name.substr(name.rfind(':') + 1).str();
}

std::string signatureOf(const check::CheckResult &result) {
  static const llvm::Regex kPlaceAndTail(
      "^.*:[0-9]+:[0-9]+: |(, in |, and the value | or |, but got ).*$");
  static const llvm::Regex kParticulars(
      "'[^']*'|%[A-Za-z0-9_]+|[A-Z][a-z]*[A-Z][A-Za-z]*[a-z][A-Za-z]*|: [A-Z][a-z]+$|[0-9]+");
  llvm::StringRef line = llvm::StringRef(result.message).split('\n').first;
  // A wrong address gives a wrong value as readily as it leaves the buffer.
  if (result.verdict == check::Verdict::Mismatch &&
      (!line.contains(check::kUndefinedSpirv) || line.contains("out of bounds")))
    line = "";
  std::string gist = withoutMatches(withoutMatches(line.str(), kPlaceAndTail), kParticulars);
  return llvm::formatv("{0}: {1} {2} {3}", nameOf(result.verdict),
                       llvm::StringRef(gist).rtrim(": "), result.pass,
                       patternFamily(result.pattern));
}

} // namespace vksmith::campaign
