#include "conformance/verdict/Verdict.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith {
namespace {

struct Row {
  const char *name;
  ExitStatus exitStatus;
  Status status;
};

constexpr Row kRows[] = {
#define VERDICT(enumerator, name, exitStatus, status) {name, exitStatus, Status::status},
#include "conformance/verdict/Verdicts.def"
};

const Row &rowOf(Verdict verdict) { return kRows[static_cast<size_t>(verdict)]; }

} // namespace

size_t countOf(Verdict) { return std::size(kRows); }
const char *nameOf(Verdict verdict) { return rowOf(verdict).name; }
ExitStatus exitStatusOf(Verdict verdict) { return rowOf(verdict).exitStatus; }
Status statusOf(Verdict verdict) { return rowOf(verdict).status; }

std::optional<Verdict> verdictNamed(llvm::StringRef name) {
  for (auto [index, row] : llvm::enumerate(kRows))
    if (name == row.name)
      return static_cast<Verdict>(index);
  return std::nullopt;
}

} // namespace vksmith
