// A fault that is planted in the outlined copy must show, since the reference never sees that copy.
#include "conformance/check/Checker.h"
#include "lowering/Dialects.h"

#include <gmock/gmock.h>

namespace vksmith::check {
namespace {

using namespace mlir;

constexpr const char *kProgram = R"(
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %seven = arith.constant 7 : i32
    %low = arith.addi %seven, %seven : i32
    %high = arith.muli %seven, %seven : i32
    %out = memref.alloc() : memref<2xi32>
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
        threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      %gap = arith.subi %high, %low : i32
      %result = arith.addi %gap, %seven : i32
      memref.store %result, %out[%bx] : memref<2xi32>
      gpu.terminator
    }
    return
  })";

/// Applies `plant` to each `Op` of the copy.
template <typename Op, typename Plant>
Verdict verdictWith(Plant plant) {
  auto device = runtime::Device::open();
  if (!device) {
    ADD_FAILURE() << "no device";
    return Verdict::Unsupported;
  }
  Progress progress;
  Hooks hooks;
  hooks.afterOutlining = [&](Operation *copy) { copy->walk([&](Op op) { plant(op); }); };
  return Checker(device->get(), progress, hooks).check({"case.mlir", kProgram}).verdict;
}

TEST(Outlining, PassesAsItIs) {
  EXPECT_EQ(verdictWith<ModuleOp>([](ModuleOp) {}), Verdict::Pass);
}

TEST(Outlining, AWronglySunkConstantShows) {
  auto plant = [](arith::ConstantOp op) {
    if (op->getParentOfType<gpu::GPUFuncOp>())
      op.setValueAttr(IntegerAttr::get(op.getType(), 8));
  };
  EXPECT_EQ(verdictWith<arith::ConstantOp>(plant), Verdict::Mismatch);
}

TEST(Outlining, SwappedArgumentsShow) {
  auto plant = [](gpu::LaunchFuncOp op) {
    SmallVector<Value> arguments(op.getKernelOperands());
    std::swap(arguments[0], arguments[1]);
    op.getKernelOperandsMutable().assign(arguments);
  };
  EXPECT_EQ(verdictWith<gpu::LaunchFuncOp>(plant), Verdict::Mismatch);
}

TEST(Outlining, AWrongGridShows) {
  auto plant = [](gpu::LaunchFuncOp op) { op.getGridSizeXMutable().assign(op.getGridSizeY()); };
  EXPECT_EQ(verdictWith<gpu::LaunchFuncOp>(plant), Verdict::Mismatch);
}

} // namespace
} // namespace vksmith::check
