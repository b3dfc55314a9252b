#include "conformance/toolchain/OptTool.h"

#include <gmock/gmock.h>

namespace vksmith::toolchain {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

TEST(OptTool, IsFoundInEachPartOfAPipe) {
  EXPECT_THAT(optToolsIn("A=b-opt wrap '/my dir/mlir-opt' -x-opt|bin/iree-opt-3 | spirv-opt -O"),
              ElementsAre("'/my dir/mlir-opt'", "bin/iree-opt-3"));
  EXPECT_EQ(withOptFlags("mlir-opt -a|mlir-opt -b | tee log", "-f"),
            "mlir-opt -f -a|mlir-opt -f -b | tee log");
  EXPECT_EQ(withOptFlags("./compile", "-f"), "./compile -f");
}

TEST(OptTool, RunLinesHaveUpstreamsNames) {
  EXPECT_EQ(asRunLine("/usr/bin/mlir-opt-22 -cse"), "mlir-opt %s -cse");
  EXPECT_EQ(asRunLine("my-opt {input} -o {output}"), "my-opt %s -o -");
  EXPECT_EQ(asRunLine("sed s/%a/%b/ | build/mlir-opt"), "cat %s | sed s/%%a/%%b/ | mlir-opt");
}

TEST(OptTool, DumpsAreReadInEitherStyleOfHeader) {
  EXPECT_THAT(
      passInputsIn("warning\n"
                   "// -----// IR Dump Before (anonymous namespace)::Mine (my-pass) "
                   "('func.func' operation: @f) //----- //\n"
                   "\"builtin.module\"() ({\n  a\n}) : () -> ()\n\nremark: noise\n"
                   "// -----// IR Dump Before CSEPass: cse{a=(b)} ('builtin.module' operation) "
                   "//----- //\n\"builtin.module\"() ({\n}) : () -> ()\n"),
      ElementsAre(FieldsAre("my-pass", "\"builtin.module\"() ({\n  a\n}) : () -> ()\n"),
                  FieldsAre("cse", "\"builtin.module\"() ({\n}) : () -> ()\n")));
}

} // namespace
} // namespace vksmith::toolchain
