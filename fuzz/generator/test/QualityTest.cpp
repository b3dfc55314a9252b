// Generated cases, measured with the reference. VKSMITH_GENERATOR_CASES sets how many.
#include "conformance/reference/Reference.h"
#include "fuzz/generator/Mutator.h"
#include "fuzz/generator/Numbers.h"
#include "fuzz/generator/OpTable.h"
#include "lowering/Pipeline.h"
#include "lowering/SupportTable.h"
#include "lowering/TargetEnv.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"

#include <gmock/gmock.h>
#include <iostream>

namespace vksmith::generator {
namespace {

using Status = reference::Outcome::Status;

uint64_t caseCount(uint64_t usual) {
  const char *text = std::getenv("VKSMITH_GENERATOR_CASES");
  return text ? std::strtoull(text, nullptr, 10) : usual;
}

double percent(uint64_t part, uint64_t whole) {
  return 100 * static_cast<double>(part) / static_cast<double>(whole);
}

class Quality : public testing::Test {
protected:
  Quality() {
    mlir::DialectRegistry registry;
    lowering::registerDialects(registry);
    context.appendDialectRegistry(registry);
  }

  void useStock(bool isStock) {
    options.profile = isStock ? stock22Profile() : fullProfile();
    keepsFloatMeaning = !isStock;
  }

  /// Requires some cases of the profile to be well-defined, other ones at each call.
  void expectDefined(uint64_t count, std::string_view change) {
    for (; count > 0; --count, ++nextIndex) {
      ASSERT_TRUE(load({4, nextIndex})) << change << ", case " << nextIndex;
      reference::Outcome outcome = run();
      EXPECT_EQ(outcome.status, Status::Finished)
          << change << ", case " << nextIndex << ": " << outcome.message;
    }
  }

  /// Parses, verifies and outlines a case.
  bool load(Choices choices) { return loadText(generate(choices, options)); }
  bool loadText(const std::string &text) {
    module = mlir::parseSourceString<mlir::ModuleOp>(text, &context);
    mlir::PassManager passes(&context);
    lowering::addOutlining(passes);
    return module && mlir::succeeded(passes.run(*module));
  }

  reference::Outcome run(mlir::Operation *perturbed = nullptr) {
    Target target = lowering::targetOf(*module, options.target);
    reference::Options how;
    kFloatTypes.forEach([&](ElementType type) {
      how.promises.floatsOf(type) = {keepsFloatMeaning && preservesSpecials(type, target.features),
                                     keepsFloatMeaning && roundsToNearest(type, target.features)};
    });
    how.promises.keepsFloatMeaning = keepsFloatMeaning;
    how.promises.followsMlirAlone = followsMlirAlone;
    how.indexWidth = indexWidth;
    how.promises.subgroupSize = target.subgroupSize;
    // A perturbed counter can make a loop endless.
    how.stepBudget = 5'000'000;
    how.perturbed = perturbed;
    how.countsOps = !perturbed;
    return reference::run(*module, how);
  }

  /// Requires each case to be well-defined, and most of all their output to be decided.
  void survey(uint64_t count) {
    uint64_t exact = 0, interval = 0, open = 0;
    for (uint64_t index = 0; index < count; ++index) {
      options.target.subgroupSize = std::array{8, 4, 32}[index % 3];
      if (!load({1, index})) {
        ADD_FAILURE() << "case " << index << " is not valid";
        continue;
      }
      reference::Outcome outcome = run();
      EXPECT_EQ(outcome.status, Status::Finished) << "case " << index << ": " << outcome.message;
      exact += outcome.comparisons.exact;
      interval += outcome.comparisons.interval;
      open += outcome.comparisons.open;
      for (const auto &[shape, ops] : outcome.executed)
        executed.insert({shape, shape.substr(0, shape.find(' '))});
    }
    uint64_t all = exact + interval + open;
    std::cout << count << " cases, " << all << " elements: " << percent(exact, all) << "% exact, "
              << percent(interval, all) << "% by interval, " << percent(open, all) << "% open\n";
    EXPECT_GE(percent(exact + interval, all), 95);
  }

  std::vector<mlir::Operation *> valueProducingOps() {
    std::vector<mlir::Operation *> ops;
    module->walk([&](mlir::Operation *op) {
      if (op->getParentOfType<mlir::gpu::GPUModuleOp>() && op->getNumResults() != 0 &&
          !mlir::isa<mlir::BaseMemRefType>(op->getResult(0).getType()))
        ops.push_back(op);
    });
    return ops;
  }

  mlir::MLIRContext context{mlir::MLIRContext::Threading::DISABLED};
  mlir::OwningOpRef<mlir::ModuleOp> module;
  Options options;
  /// Upstream promises less of floats than our own lowering does.
  bool keepsFloatMeaning = true;
  bool followsMlirAlone = false;
  unsigned indexWidth = 32;
  std::set<std::string> executed;
  uint64_t nextIndex = 0;
};

TEST_F(Quality, CasesAreDefinedAndReachEveryOpAndType) {
  survey(caseCount(2500));
  std::vector<std::string> holes = lowering::executableShapes();
  std::cout << holes.size() << " shapes in the support table\n";
  std::erase_if(holes, [&](const std::string &shape) { return executed.contains(shape); });
  EXPECT_THAT(holes, testing::IsEmpty());
}

TEST_F(Quality, ABufferInHexadecimalHoldsTheSameNumbers) {
  Choices choices(1, 0);
  Dice dice(choices);
  const Shape shape = {3, 50};
  for (ElementType element : elementsOf(kAllTypes)) {
    Numbers numbers(countOf(shape));
    for (Number &number : numbers)
      number = isFloat(element) ? extremeFloat(dice, element) : anyInteger(dice, element);
    auto parse = [&](const std::string &text) {
      return mlir::parseAttribute(text + " : tensor<" + shapedName(shape, element) + ">", &context);
    };
    mlir::Attribute decimal = parse(denseLiteral(numbers, shape, element));
    ASSERT_TRUE(decimal);
    EXPECT_EQ(parse(bufferLiteral(numbers, shape, element)), decimal) << nameOf(element);
  }
}

TEST_F(Quality, StockCasesAreDefined) {
  useStock(true);
  survey(caseCount(400));
}

TEST_F(Quality, RewritingCasesAreDefinedAtEitherWidthOfIndex) {
  options.profile = rewritingProfile();
  followsMlirAlone = true;
  for (unsigned width : {32, 64}) {
    indexWidth = width;
    survey(caseCount(1000));
  }
}

TEST_F(Quality, CasesForATargetWithoutFeaturesAreDefined) {
  options.target.features = {};
  survey(caseCount(100));
}

TEST_F(Quality, CasesAreDefinedWithAnyConstructSwitched) {
  for (bool isStock : {false, true}) {
    for (const ConstructInfo &info : kConstructTable) {
      useStock(isStock);
      options.profile.constructs.set(info.construct,
                                     !options.profile.constructs.has(info.construct));
      expectDefined(caseCount(400) / 100, info.name);
    }
  }
}

TEST_F(Quality, CasesAreDefinedWithAnyOpSwitched) {
  for (bool isStock : {false, true}) {
    for (const OpRow &row : opTable()) {
      options.families = {std::string(kFamilyNames[static_cast<size_t>(row.family)])};
      for (const std::string &op : row.names()) {
        useStock(isStock);
        options.size = 30;
        bool isOn = !options.profile.ops.of(op).empty();
        options.profile.ops.listed[op] = isOn ? ElementTypeSet() : kAllTypes;
        expectDefined(caseCount(200) / 200, op);
      }
    }
  }
}

TEST_F(Quality, CasesOfRandomProfilesAreDefined) {
  Choices choices(5, 0);
  Dice dice(choices);
  for (uint64_t count = caseCount(300); count > 0; --count) {
    useStock(dice.chance(50));
    Profile &profile = options.profile;
    profile.constructs = ConstructSet::where([&](Construct) { return dice.chance(50); });
    profile.types = ElementTypeSet::where([&](ElementType) { return dice.chance(80); });
    if (!keepsFloatMeaning)
      profile.constructs.set(Construct::SpecialComparisonsInUse, false);
    profile.maxSpirvMinor = dice.between(2, 6);
    profile.atomicKinds = fullProfile().atomicKinds;
    for (NameSet *kinds : {&profile.reductionKinds, &profile.atomicKinds})
      std::erase_if(*kinds, [&](const std::string &) { return dice.chance(50); });
    for (const OpRow &row : opTable())
      for (const std::string &op : row.names())
        profile.ops.listed[op] = dice.chance(90) ? kAllTypes : ElementTypeSet();
    expectDefined(1, "a random profile");
  }
}

TEST_F(Quality, MutantsAreDefined) {
  Choices choices(2, 0);
  Genome genome;
  for (uint64_t index = 0; index < caseCount(400); ++index) {
    useStock(index / 50 % 4 == 3);
    mutate(genome, choices, options);
    ASSERT_TRUE(loadText(generate(genome, options))) << "mutant " << index;
    reference::Outcome outcome = run();
    EXPECT_EQ(outcome.status, Status::Finished) << "mutant " << index << ": " << outcome.message;
  }
}

TEST_F(Quality, AFaultInMostOpsChangesTheOutput) {
  constexpr int kOpsPerCase = 4;
  Choices sampler(3, 0);
  uint64_t sampled = 0, shown = 0;
  for (uint64_t index = 0; index < caseCount(150); ++index) {
    ASSERT_TRUE(load({1, index})) << "case " << index;
    uint64_t digest = run().digest;
    std::vector<mlir::Operation *> ops = valueProducingOps();
    for (int i = 0; i < kOpsPerCase; ++i, ++sampled) {
      mlir::Operation *op = ops[sampler.below(ops.size())];
      reference::Outcome outcome = run(op);
      shown += outcome.digest != digest || outcome.status != Status::Finished;
    }
  }
  std::cout << percent(shown, sampled) << "% of " << sampled << " perturbed ops showed\n";
  EXPECT_GE(percent(shown, sampled), 90);
}

} // namespace
} // namespace vksmith::generator
