#include "fuzz/triage/Versions.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

namespace vksmith::triage {
namespace {

using State = CompilerVerdict::State;
using Naming = std::string (*)(const CompilerVerdict &);

std::string byMajorVersion(const CompilerVerdict &compiler) {
  return llvm::StringRef(compiler.version).split('.').first.str();
}
std::string byVersion(const CompilerVerdict &compiler) { return compiler.version; }
std::string byCommand(const CompilerVerdict &compiler) { return "`" + compiler.command + "`"; }

Naming shortestNaming(const std::vector<CompilerVerdict> &compilers) {
  for (Naming naming : {byMajorVersion, byVersion}) {
    std::set<std::string> names;
    for (const CompilerVerdict &compiler : compilers)
      names.insert(naming(compiler));
    if (names.size() == compilers.size() && !names.contains(""))
      return naming;
  }
  return byCommand;
}

std::string listed(llvm::ArrayRef<std::string> names) {
  return llvm::join(names.drop_back(), ", ") + (names.size() > 1 ? " and " : "") + names.back();
}

} // namespace

std::string summarizeVersions(std::vector<CompilerVerdict> compilers) {
  Naming nameOf = shortestNaming(compilers);
  if (nameOf != byCommand)
    llvm::sort(compilers, [](const CompilerVerdict &a, const CompilerVerdict &b) {
      return llvm::StringRef(a.version).compare_numeric(b.version) < 0;
    });
  std::vector<std::string> changes, affected, unjudged;
  State last = State::Unjudged;
  for (const CompilerVerdict &compiler : compilers) {
    if (compiler.state == State::Unjudged) {
      unjudged.push_back(nameOf(compiler));
      continue;
    }
    if (compiler.state == State::Affected)
      affected.push_back(nameOf(compiler));
    if (last != State::Unjudged && compiler.state != last)
      changes.push_back((last == State::Free ? "since " : "fixed in ") + nameOf(compiler));
    last = compiler.state;
  }
  std::string text = llvm::join(changes, ", ");
  if (changes.empty())
    text = affected.empty() ? "in none" : "in " + listed(affected);
  return unjudged.empty() ? text : text + "; " + listed(unjudged) + " cannot judge it";
}

} // namespace vksmith::triage
