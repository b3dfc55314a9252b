// VKSMITH_LLVM_CASES sets how many generated cases run.
#include "fuzz/triage/HostProgram.h"

#include "conformance/input/Parsing.h"
#include "fuzz/generator/Generator.h"
#include "support/Command.h"
#include "support/Files.h"

#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/FormatVariadic.h"

#include <gmock/gmock.h>

namespace vksmith::triage {
namespace {

using namespace mlir;
using testing::HasSubstr;
using testing::Not;

/// `body` defines %result from %x, which is -0.75, 0.5, 2 or 3 by the thread.
std::string programWith(const std::string &body, int threads = 4) {
  return llvm::formatv(R"(
    memref.global "private" @in : memref<4xf32> = dense<[-0.75, 0.5, 2.0, 3.0]>
    memref.global "private" @out : memref<4xf32> = dense<9.0>
    func.func @main() {{
      %c1 = arith.constant 1 : index
      %n = arith.constant {1} : index
      %in = memref.get_global @in : memref<4xf32>
      %out = memref.get_global @out : memref<4xf32>
      gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                 threads(%tx, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1) {{
        %x = memref.load %in[%tx] : memref<4xf32>
        {0}
        memref.store %result, %out[%tx] : memref<4xf32>
        gpu.terminator
      }
      return
    })",
                       body, threads);
}

class HostProgramTest : public testing::Test {
protected:
  OwningOpRef<ModuleOp> hostFormOf(const std::string &text, bool restatesRanges = true) {
    return withoutThreads(*llvm::cantFail(input::parseProgram(*context, "case", text)),
                          restatesRanges);
  }

  /// Runs it as lit would, after `filter`.
  static CommandOutcome run(const CpuTest &test, const std::string &filter = "cat") {
    SmallString<128> checks;
    EXPECT_FALSE(llvm::sys::fs::createTemporaryFile("checks", "txt", checks));
    llvm::FileRemover remover(checks);
    llvm::cantFail(writeFile(checks.c_str(), test.checkLines));
    std::string command = "PATH=" VKSMITH_LLVM_DIR "/bin:$PATH; " + filter + " | " +
                          test.lowerAndRun + " | FileCheck " + shellQuoted(checks);
    for (auto [from, to] :
         {std::pair<std::string, std::string>{"%mlir_c_runner_utils",
                                              VKSMITH_LLVM_DIR "/lib/libmlir_c_runner_utils.so"},
          {"%mlir_runner_utils", VKSMITH_LLVM_DIR "/lib/libmlir_runner_utils.so"}})
      for (size_t at = 0; (at = command.find(from, at)) != std::string::npos; at += to.size())
        command.replace(at, from.size(), to);
    return llvm::cantFail(runCommand(command, test.program, ".mlir", ""));
  }

  std::unique_ptr<MLIRContext> context = input::createContext();
};

TEST_F(HostProgramTest, ShowsTheSignOfAZeroThatNothingPrinted) {
  std::optional<CpuTest> test = cpuTestOf(*hostFormOf(programWith("%result = math.ceil %x : f32")));
  ASSERT_TRUE(test);
  EXPECT_THAT(test->program, Not(HasSubstr("gpu")));
  EXPECT_THAT(test->checkLines, testing::StartsWith("// CHECK: {{^}}-0, -2147483648{{$}}\n"));
  EXPECT_EQ(run(*test).status, 0);
  EXPECT_EQ(run(*test, "sed s/-7.5/0.0/").status, 1);
}

TEST_F(HostProgramTest, HoldsAnInexactResultToItsInterval) {
  std::optional<CpuTest> test = cpuTestOf(*hostFormOf(programWith("%result = math.exp %x : f32")));
  ASSERT_TRUE(test);
  EXPECT_EQ(run(*test).status, 0);
  EXPECT_EQ(run(*test, "sed s/-7.500/-7.501/").status, 1);
}

TEST_F(HostProgramTest, RestatesTheRangeOfAnId) {
  std::string program = programWith("%result = arith.negf %x : f32");
  EXPECT_THAT(input::printed(*hostFormOf(program)), HasSubstr("arith.minui %arg2, %c3"));
  EXPECT_THAT(input::printed(*hostFormOf(program, false)), Not(HasSubstr("arith.minui")));
}

TEST_F(HostProgramTest, TakesCollectivesOnlyInBlocksOfOne) {
  std::string body = "gpu.barrier %result = gpu.all_reduce add %x {} : (f32) -> f32";
  EXPECT_FALSE(hostFormOf(programWith(body)));
  OwningOpRef<ModuleOp> alone = hostFormOf(programWith(body, 1));
  ASSERT_TRUE(alone);
  EXPECT_THAT(input::printed(*alone), Not(HasSubstr("scf.for")));
}

TEST_F(HostProgramTest, GeneratedCasesPassWithNoPassUnderTest) {
  const char *asked = std::getenv("VKSMITH_LLVM_CASES");
  uint64_t count = asked ? std::strtoull(asked, nullptr, 10) : 30, tested = 0;
  generator::Options options;
  options.size = 12;
  options.profile = rewritingProfile();
  for (uint64_t index = 0; index < count; ++index) {
    generator::Choices choices(14, index);
    OwningOpRef<ModuleOp> host = hostFormOf(generator::generate(choices, options));
    std::optional<CpuTest> test = host ? cpuTestOf(*host) : std::nullopt;
    if (!test)
      continue;
    ++tested;
    CommandOutcome outcome = run(*test);
    EXPECT_EQ(outcome.status, 0) << "case " << index << "\n" << outcome.errors;
  }
  RecordProperty("tested", std::to_string(tested));
  EXPECT_GE(3 * tested, count);
}

} // namespace
} // namespace vksmith::triage
