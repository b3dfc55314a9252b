#include "conformance/transform/catalogue/Registration.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"

#include <mutex>

// No header declares these. None of them needs the test dialect, which is 40 MB of code.
namespace mlir {
void registerTestAffineLoopUnswitchingPass();
void registerTestDecomposeAffineOpPass();
void registerTestGpuLoweringPasses();
void registerTestLoopPermutationPass();
namespace test {
void registerCommutativityUtils();
void registerTestArithEmulateWideIntPass();
void registerTestComposeSubView();
void registerTestEmulateNarrowTypePass();
void registerTestLoopUnrollingPass();
void registerTestMathAlgebraicSimplificationPass();
void registerTestMathPolynomialApproximationPass();
void registerTestMultiBuffering();
void registerTestParallelLoopUnrollingPass();
void registerTestSCFUpliftWhileToFor();
void registerTestSCFUtilsPass();
void registerTestSCFWrapInZeroTripCheckPasses();
void registerTestSingleFold();
void registerTestVectorLowerings();
} // namespace test
} // namespace mlir

namespace vksmith::transform {
namespace {

void registerTestPasses() {
#if VKSMITH_HAS_TEST_PASSES
  mlir::registerTestAffineLoopUnswitchingPass();
  mlir::registerTestDecomposeAffineOpPass();
  mlir::registerTestGpuLoweringPasses();
  mlir::registerTestLoopPermutationPass();
  mlir::test::registerCommutativityUtils();
  mlir::test::registerTestArithEmulateWideIntPass();
  mlir::test::registerTestComposeSubView();
  mlir::test::registerTestEmulateNarrowTypePass();
  mlir::test::registerTestLoopUnrollingPass();
  mlir::test::registerTestMathAlgebraicSimplificationPass();
  mlir::test::registerTestMathPolynomialApproximationPass();
  mlir::test::registerTestMultiBuffering();
  mlir::test::registerTestParallelLoopUnrollingPass();
  mlir::test::registerTestSCFUpliftWhileToFor();
  mlir::test::registerTestSCFUtilsPass();
  mlir::test::registerTestSCFWrapInZeroTripCheckPasses();
  mlir::test::registerTestSingleFold();
  mlir::test::registerTestVectorLowerings();
#endif
}

} // namespace

void registerUpstreamPasses() {
  static std::once_flag once;
  std::call_once(once, [] {
    mlir::registerAllPasses();
    registerTestPasses();
  });
}

void registerUpstreamDialects(mlir::DialectRegistry &registry) {
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
}

bool hasTestPasses() { return VKSMITH_HAS_TEST_PASSES; }

} // namespace vksmith::transform
