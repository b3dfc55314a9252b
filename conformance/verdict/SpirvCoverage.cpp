#include "conformance/verdict/SpirvCoverage.h"

#include "llvm/Support/FormatVariadic.h"

namespace vksmith {

constexpr llvm::StringLiteral kMark = "#spirv ";

std::string spirvKeyOf(llvm::StringRef name) { return (kMark + name).str(); }

SpirvCoverage::SpirvCoverage(const std::map<std::string, uint64_t> &executed) {
  for (const auto &[key, count] : executed) {
    llvm::StringRef name = key;
    if (!name.consume_front(kMark))
      continue;
    Kind &kind = kinds[name.consume_front("capability ") ? 2 : name.starts_with("Op") ? 0 : 1];
    if (count == 0)
      kind.holes.emplace_back(name);
    else
      kind.counts.emplace(name, count);
  }
}

std::string SpirvCoverage::describe() const {
  std::string text;
  for (const Kind &kind : kinds) {
    for (const auto &[name, count] : kind.counts)
      text += llvm::formatv("{0,9} {1}\n", count, name);
    text += llvm::formatv("{0} of {1} SPIR-V {2} ran\n", kind.counts.size(),
                          kind.counts.size() + kind.holes.size(), kind.title);
    for (const std::string &name : kind.holes)
      text += "SPIR-V hole: " + name + "\n";
  }
  return empty() ? "" : text;
}

} // namespace vksmith
