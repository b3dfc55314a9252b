// The programs of corpus/, which the build embeds.
#include "conformance/suite/families/Families.h"

namespace vksmith::suite {
namespace {

struct Embedded {
  const char *name, *text;
};

constexpr Embedded kPrograms[] = {
#include "Corpus.inc"
};

} // namespace

void addCorpus(Cases &cases) {
  for (const Embedded &program : kPrograms)
    cases.push_back({program.name, "", "", {}, [&](const Target &) { return program.text; }});
}

} // namespace vksmith::suite
