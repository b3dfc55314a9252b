#include "lowering/TargetEnv.h"
#include "lowering/ElementTypes.h"

#include <gtest/gtest.h>

namespace vksmith::lowering {
namespace {

TEST(FeatureTable, AgreesWithTheSpirvDialect) {
  // The dialect lacks this one, which only a form writes.
  FeatureSet::all().without({Feature::FloatControls2}).forEach([](Feature feature) {
    SCOPED_TRACE(std::string(nameOf(feature)));
    const SpirvRequirement &row = spirvRequirementOf(feature);
    for (std::optional<SpirvCapability> capability : {row.capability, row.impliedCapability})
      if (capability)
        EXPECT_EQ(spirv::symbolizeCapability(StringRef(capability->name)),
                  static_cast<spirv::Capability>(capability->number));
    EXPECT_EQ(extensionOf(feature).has_value(), !row.extension.empty());
    // A float control's mode has its capability's name.
    if (row.floatControl)
      EXPECT_EQ(spirv::symbolizeExecutionMode(StringRef(row.capability->name)),
                static_cast<spirv::ExecutionMode>(row.floatControl->executionMode));
  });
}

TEST(ElementTable, AgreesWithMlirsTypes) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  kAllTypes.forEach([&](ElementType element) {
    Type type = mlirTypeOf(element, &context);
    std::string name;
    llvm::raw_string_ostream(name) << type;
    EXPECT_EQ(name, nameOf(element));
    EXPECT_EQ(elementTypeOf(type), element);
    if (auto real = dyn_cast<FloatType>(type))
      EXPECT_EQ(static_cast<int>(real.getFPMantissaWidth()), formatOf(type).precision);
  });
  EXPECT_FALSE(elementTypeOf(IntegerType::get(&context, 7)));
  EXPECT_FALSE(elementTypeOf(IntegerType::get(&context, 32, IntegerType::Signed)));
  EXPECT_FALSE(elementTypeOf(Float80Type::get(&context)));
}

} // namespace
} // namespace vksmith::lowering
