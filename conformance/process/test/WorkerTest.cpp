#include "conformance/process/Worker.h"

#include "llvm/Support/MemoryBuffer.h"

#include <gmock/gmock.h>

namespace vksmith::process {
namespace {

using testing::HasSubstr;

class WorkerTest : public testing::Test {
protected:
  CheckResult check(const toolchain::Options &options) {
    auto program = llvm::MemoryBuffer::getFile(VKSMITH_SOURCE_DIR "/test/Inputs/add.mlir");
    llvm::Expected<CheckResult> result =
        worker.check({"add.mlir", program.get()->getBuffer().str(), options});
    return result ? *result : resultOf(result.takeError());
  }

  void expectPass() {
    CheckResult result = check({});
    EXPECT_EQ(result.verdict, Verdict::Pass) << result.message();
    EXPECT_EQ(result.comparisons.exact, 4U);
  }

  Worker worker{VKSMITH_EXECUTABLE, {}};
};

TEST_F(WorkerTest, TurnsItsDeathIntoAVerdictAndGoesOn) {
  expectPass();
  // The worker is the parent of the compiler's shell.
  toolchain::Options options;
  options.compilerCommand = "kill -KILL $PPID";
  CheckResult result = check(options);
  EXPECT_EQ(result.verdict, Verdict::CompilerCrash);
  EXPECT_EQ(result.failure.stage, Stage::Compile);
  EXPECT_THAT(result.message(), HasSubstr("crashed: Killed"));
  expectPass();
}

TEST_F(WorkerTest, TurnsAHangIntoAVerdictAndGoesOn) {
  toolchain::Options options;
  options.compilerCommand = "sleep 600";
  options.timeoutSeconds = 0.5;
  EXPECT_EQ(check(options).verdict, Verdict::Timeout);
  expectPass();
}

TEST(Worker, ReportsAnExecutableThatCannotStart) {
  Worker worker("/nonexistent/vksmith", {});
  EXPECT_THAT(llvm::toString(worker.start().takeError()), HasSubstr("cannot start a worker"));
}

} // namespace
} // namespace vksmith::process
