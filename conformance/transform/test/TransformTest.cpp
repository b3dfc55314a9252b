#include "conformance/input/Parsing.h"
#include "conformance/transform/Batch.h"
#include "conformance/transform/Pipeline.h"

#include "mlir/IR/Verifier.h"

#include <gmock/gmock.h>

namespace vksmith::transform {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> stepsOf(llvm::StringRef text) {
  std::vector<std::string> steps;
  for (const Step &step : llvm::cantFail(parsePipeline(text)))
    steps.push_back(step.str());
  return steps;
}

std::string complaintAbout(llvm::StringRef text) {
  return llvm::toString(parsePipeline(text).takeError());
}

TEST(Pipeline, GivesEachPassItsAnchors) {
  EXPECT_THAT(stepsOf("cse, gpu.module(gpu.func(a{x=1 y={2,3}}, b), c),\r\n d"),
              ElementsAre("cse", "gpu.module(gpu.func(a{x=1 y={2,3}}))", "gpu.module(gpu.func(b))",
                          "gpu.module(c)", "d"));
}

TEST(Pipeline, TakesWhatIsPastedFromMlirOpt) {
  EXPECT_THAT(stepsOf("builtin.module(func.func(a),b)"), ElementsAre("func.func(a)", "b"));
  EXPECT_THAT(stepsOf("--cse"), ElementsAre("cse"));
}

TEST(Pipeline, SaysWhereItGoesWrong) {
  EXPECT_THAT(complaintAbout("a,,b"), HasSubstr("the name of a pass at column 3"));
  EXPECT_THAT(complaintAbout("a,--"), HasSubstr("the name of a pass at column 3"));
  EXPECT_THAT(complaintAbout("a b"), HasSubstr("expected ',' at column 3"));
  EXPECT_THAT(complaintAbout("a{x"), HasSubstr("expected '}'"));
  std::string deep;
  for (int level = 0; level < 1000; ++level)
    deep += "any(";
  EXPECT_THAT(complaintAbout(deep), HasSubstr("nests too deeply"));
}

TEST(Batch, GivesBackProgramsWhoseNamesClash) {
  std::unique_ptr<mlir::MLIRContext> context = input::createContext();
  auto programWith = [&](const std::string &value) {
    return llvm::cantFail(input::parseProgram(*context, "", R"(
      module attributes {gpu.container_module} {
        memref.global @data : memref<i32> = dense<)" + value + R"(>
        gpu.module @kernels {
          func.func @helper() { return }
          gpu.func @kernel() kernel {
            func.call @helper() : () -> ()
            gpu.return
          }
        }
        func.func @main() {
          %data = memref.get_global @data : memref<i32>
          %one = arith.constant 1 : index
          gpu.launch_func @kernels::@kernel blocks in (%one, %one, %one) threads in (%one, %one, %one)
          return
        }
      })"));
  };
  Program first = programWith("1"), second = programWith("2");
  Program merged = merge({*first, *second});
  ASSERT_TRUE(succeeded(mlir::verify(*merged)));
  std::vector<Program> parts = split(*merged, {*first, *second});
  ASSERT_EQ(parts.size(), 2);
  EXPECT_EQ(input::printedToParse(*parts[0]), input::printedToParse(*first));
  EXPECT_EQ(input::printedToParse(*parts[1]), input::printedToParse(*second));
}

} // namespace
} // namespace vksmith::transform
