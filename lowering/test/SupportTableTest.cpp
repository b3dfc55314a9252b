#include "lowering/SupportTable.h"
#include "lowering/Dialects.h"
#include "lowering/Pipeline.h"

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

namespace vksmith::lowering {
namespace {

using testing::IsEmpty;

std::set<std::string> registeredOps() {
  DialectRegistry registry;
  registerDialects(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.loadAllAvailableDialects();
  std::set<std::string> names;
  for (StringRef dialect :
       {"affine", "arith", "cf", "func", "gpu", "index", "math", "memref", "scf", "ub", "vector"})
    for (RegisteredOperationName op : context.getRegisteredOperations())
      if (op.getDialectNamespace() == dialect)
        names.insert(op.getStringRef().str());
  return names;
}

TEST(SupportTable, KnowsEveryRegisteredOp) {
  std::set<std::string> missing = registeredOps();
  ASSERT_TRUE(missing.contains("arith.addi"));
  std::erase_if(missing, [](const std::string &name) { return findSupport(name); });
  EXPECT_THAT(missing, IsEmpty());
}

TEST(SupportTable, ListsOnlyRegisteredOpsAndEachOnce) {
  std::set<std::string> unclaimed = registeredOps();
  for (const SupportRow &row : supportTable())
    for (const std::string &name : row.opNames())
      EXPECT_EQ(unclaimed.erase(name), 1U) << name;
}

TEST(SupportTable, GivesAReasonForEachRefusal) {
  for (const SupportRow &row : supportTable())
    EXPECT_TRUE(row.place != Place::Nowhere || !row.note.empty()) << row.ops;
}

TEST(SupportTable, IsTheTableThatEndsTheManualsPage) {
  constexpr const char *kPath = VKSMITH_SOURCE_DIR "/docs/support.md";
  std::stringstream page;
  page << std::ifstream(kPath).rdbuf();
  size_t start = page.str().find("| Dialect |");
  ASSERT_NE(start, std::string::npos);
  if (std::getenv("VKSMITH_UPDATE_DOCS"))
    std::ofstream(kPath) << page.str().substr(0, start) << supportTableAsMarkdown();
  else
    EXPECT_EQ(page.str().substr(start), supportTableAsMarkdown())
        << "Set VKSMITH_UPDATE_DOCS=1 to rewrite it.";
}

} // namespace
} // namespace vksmith::lowering
