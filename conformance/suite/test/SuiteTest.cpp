#include "conformance/suite/Suite.h"
#include "conformance/input/Parsing.h"
#include "conformance/reference/Reference.h"
#include "lowering/SupportTable.h"
#include "lowering/TargetEnv.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"

#include <gmock/gmock.h>

namespace vksmith::suite {
namespace {

using llvm::StringRef;
using testing::IsEmpty;
using Status = reference::Outcome::Status;

const Case &caseNamed(StringRef name) {
  return *llvm::find_if(allCases(), [&](const Case &each) { return each.name == name; });
}

/// One case for each op, type and variant.
auto sample() {
  return llvm::make_filter_range(allCases(), [](const Case &each) {
    static const llvm::Regex kRepeats("^corpus|emulated|^op\\.(arith|math).*\\.(v[0-9]|constant)");
    return !kRepeats.match(each.name) || each.op == "arith.constant";
  });
}

class Suite : public testing::Test {
protected:
  testing::AssertionResult load(const Case &which) {
    auto loaded = input::loadProgram(*context, which.name, which.write(target));
    if (!loaded)
      return testing::AssertionFailure() << toString(loaded.takeError());
    program = std::move(*loaded);
    return testing::AssertionSuccess();
  }

  reference::Outcome run(mlir::Operation *perturbed = nullptr) {
    reference::Options options;
    options.promises.subgroupSize = target.subgroupSize;
    // A perturbed counter can make a loop endless.
    options.stepBudget = 1'000'000;
    options.perturbed = perturbed;
    options.countsOps = !perturbed;
    return reference::run(*program, options);
  }

  std::vector<mlir::Operation *> usedValuesFrom(StringRef name) {
    // Two threads that swap their places may still store the same values.
    auto isWhereToStore = [](mlir::OpOperand &use) {
      return use.getOwner()->getName().getStringRef() == "memref.store" &&
             use.getOperandNumber() > 0;
    };
    std::vector<mlir::Operation *> ops;
    program->walk([&](mlir::Operation *op) {
      if (op->getName().getStringRef() == name && op->getParentOfType<mlir::gpu::GPUModuleOp>() &&
          !llvm::all_of(op->getUses(), isWhereToStore) &&
          !mlir::isa<mlir::BaseMemRefType>(op->getResult(0).getType()))
        ops.push_back(op);
    });
    return ops;
  }

  std::unique_ptr<mlir::MLIRContext> context = input::createContext();
  mlir::OwningOpRef<mlir::ModuleOp> program;
  Target target;
};

TEST_F(Suite, HasThousandsOfCasesWithDistinctNames) {
  // Each of these groups is a test in test/CMakeLists.txt.
  const llvm::Regex wellFormed("^(op\\.(arith|math|vector|index|ub)|control|memory|atomic|barrier|"
                               "collective|abi|spirv|ml|corpus)(\\.[a-z0-9_-]+){2,}$");
  std::set<std::string> names;
  for (const Case &each : allCases()) {
    EXPECT_TRUE(wellFormed.match(each.name)) << each.name;
    EXPECT_TRUE(names.insert(each.name).second) << each.name;
  }
  EXPECT_GE(names.size(), 5000U);
}

TEST_F(Suite, KeepsItsNames) {
  std::string names;
  for (const Case &each : allCases())
    if (!each.op.empty())
      names += each.name + "\n";
  EXPECT_EQ(llvm::xxh3_64bits(names), 12937546566529694809U)
      << "Users' baselines hold these names. Update the hash if you have only added some.";
}

TEST_F(Suite, CasesAreDefinedAndReachEveryOpAndType) {
  std::set<std::string> reached;
  for (const Case &each : sample()) {
    ASSERT_TRUE(load(each));
    reference::Outcome outcome = run();
    EXPECT_EQ(outcome.status, Status::Finished) << each.name << ": " << outcome.message;
    EXPECT_GT(outcome.comparisons.exact + outcome.comparisons.interval, 0U) << each.name;
    // A typed op counts only in a case of its own, and not as another's scaffolding.
    for (const auto &[shape, count] : outcome.executed) {
      StringRef op = StringRef(shape).split(' ').first;
      reached.insert({op.str(), op == each.op ? shape : ""});
    }
  }
  std::vector<std::string> holes = lowering::executableShapes();
  std::erase_if(holes, [&](const std::string &shape) { return reached.contains(shape); });
  EXPECT_THAT(holes, IsEmpty());
}

TEST_F(Suite, AFaultInTheOpUnderTestChangesTheOutput) {
  size_t tried = 0;
  for (const Case &each : sample()) {
    // No case may use poison's value.
    if (each.op == "ub.poison")
      continue;
    ASSERT_TRUE(load(each));
    uint64_t digest = run().digest;
    for (mlir::Operation *op : usedValuesFrom(each.op)) {
      reference::Outcome outcome = run(op);
      EXPECT_TRUE(outcome.digest != digest || outcome.status != Status::Finished)
          << input::placeOf(op->getLoc()).str();
      ++tried;
    }
  }
  EXPECT_GT(tried, 1000U);
}

TEST_F(Suite, SubgroupCasesAreDefinedForEachSubgroupSize) {
  for (unsigned size : {4, 64}) {
    target.subgroupSize = size;
    for (const Case &each : sample()) {
      if (!each.needs.has(Feature::SubgroupBasic) || each.type != "i32")
        continue;
      ASSERT_TRUE(load(each));
      reference::Outcome outcome = run();
      EXPECT_EQ(outcome.status, Status::Finished) << each.name << ": " << outcome.message;
      EXPECT_EQ(outcome.comparisons.open, 0U) << each.name;
    }
  }
}

TEST_F(Suite, AnEmulatedCaseWithholdsNarrowTypes) {
  // Its spirv.target_env names none of the features that serve only forms and matrices.
  target.features = target.features.without(
      FeatureSet::where([](Feature feature) { return isNamedOnlyWhereUsed(feature); }));
  const Case &native = caseNamed("op.arith.remsi.i8.v4.native");
  EXPECT_EQ(native.needs, FeatureSet({Feature::Int8, Feature::Storage8}));
  ASSERT_TRUE(load(native));
  EXPECT_EQ(lowering::targetOf(*program, target).features, target.features);

  const Case &emulated = caseNamed("op.arith.remsi.i8.v4.emulated");
  EXPECT_TRUE(emulated.needs.empty());
  ASSERT_TRUE(load(emulated));
  EXPECT_EQ(target.features.without(lowering::targetOf(*program, target).features),
            FeatureSet({Feature::Int8, Feature::Int16, Feature::Float16, Feature::Storage8,
                        Feature::Storage16, Feature::VariablePointers}));
}

} // namespace
} // namespace vksmith::suite
