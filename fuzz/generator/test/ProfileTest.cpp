// Cases keep to each entry of their profile. QualityTest.cpp shows that they stay well-defined.
#include "fuzz/generator/Generator.h"
#include "fuzz/generator/OpTable.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <gmock/gmock.h>

namespace vksmith::generator {
namespace {

using enum Construct;
using llvm::StringRef;

std::string generateCase(const Options &options, uint64_t index) {
  Choices choices(1, index);
  return generate(choices, options);
}

Options optionsFor(Profile profile, std::set<std::string> families = {}) {
  Options options;
  options.profile = std::move(profile);
  options.families = std::move(families);
  options.size = 40;
  options.profile.mix.formPercent = 0;
  return options;
}

/// The lines inside gpu.module and gpu.launch.
std::string kernelsOf(const std::string &text) {
  std::string kernels;
  size_t depth = StringRef::npos;
  for (StringRef line : llvm::split(text, '\n')) {
    size_t indent = line.find_first_not_of(' ');
    if (depth != StringRef::npos && indent > depth)
      kernels += line.str() + "\n";
    else
      depth =
          line.contains("gpu.module") || line.contains("gpu.launch ") ? indent : StringRef::npos;
  }
  return kernels;
}

/// Whether some line of the first `count` cases has `needle`, and matches `pattern` too.
bool appears(const Options &options, uint64_t count, StringRef needle, StringRef pattern = ".") {
  llvm::Regex regex(pattern);
  for (uint64_t index = 0; index < count; ++index) {
    std::string text = generateCase(options, index);
    for (StringRef line : llvm::split(text, '\n'))
      if (line.contains(needle) && regex.match(line))
        return true;
  }
  return false;
}

bool kernelsHold(const Options &options, uint64_t count, const std::string &op) {
  for (uint64_t index = 0; index < count; ++index) {
    std::string kernels = kernelsOf(generateCase(options, index));
    for (const char *end : {" ", "(", "\n"})
      if (StringRef(kernels).contains(" " + op + end))
        return true;
  }
  return false;
}

std::set<std::string> familyOf(const OpRow &row) {
  return {std::string(kFamilyNames[static_cast<size_t>(row.family)])};
}

/// Adds the ops without which some other ops and constructs cannot be written.
Profile withSupportingOps(Profile profile) {
  for (const char *op : {"memref.subview", "memref.expand_shape", "memref.extract_strided_metadata",
                         "memref.cast", "memref.memory_space_cast", "memref.get_global",
                         "memref.view", "memref.distinct_objects", "cf.cond_br"})
    profile.ops.listed[op] = kAllTypes;
  return profile;
}

TEST(Profile, ListsOnlyOpsThatTheGeneratorKnows) {
  const Profile &stock = stock22Profile();
  for (const OpTypes &ops :
       {stock.ops, stock.rejections.ops, stock.rejections.opsWithoutArithmetic})
    for (const auto &[op, types] : ops.listed)
      EXPECT_TRUE(isInOpTable(op)) << op;
}

TEST(Profile, AnOpThatIsSwitchedOffDoesNotAppear) {
  // These number the threads, and carry inputs and results.
  const NameSet indispensable = {"arith.constant", "arith.addi", "arith.muli",  "gpu.thread_id",
                                 "gpu.block_id",   "gpu.return", "memref.load", "memref.store"};
  for (const OpRow &row : opTable()) {
    for (const std::string &op : row.names()) {
      if (indispensable.contains(op))
        continue;
      Options options = optionsFor(fullProfile(), familyOf(row));
      options.profile.ops.listed[op] = {};
      EXPECT_FALSE(kernelsHold(options, 20, op)) << op;
    }
  }
}

TEST(Profile, AnOpThatIsSwitchedOnAppears) {
  for (const OpRow &row : opTable()) {
    for (const std::string &op : row.names()) {
      Options options = optionsFor(withSupportingOps(stock22Profile()), familyOf(row));
      if (stock22Profile().ops.listed.contains(op))
        continue;
      options.families.insert("float");
      options.profile.ops.listed[op] = kAllTypes;
      if (row.needs)
        options.profile.constructs.set(*row.needs);
      EXPECT_TRUE(kernelsHold(options, 2000, op)) << op;
    }
  }
}

TEST(Profile, AnOpIsSwitchedTypeByType) {
  Options options = optionsFor(fullProfile(), {"integer"});
  EXPECT_TRUE(appears(options, 200, "arith.remsi", "i16"));
  options.profile.ops.listed["arith.remsi"] = kAllTypes.without({I16});
  EXPECT_FALSE(appears(options, 200, "arith.remsi", "i16"));
  EXPECT_TRUE(appears(options, 200, "arith.remsi", "i32"));
}

TEST(Profile, ATypeThatIsSwitchedOffDoesNotAppear) {
  for (ElementType type : {I16, I64, F16, F64}) {
    Options options = optionsFor(fullProfile());
    EXPECT_TRUE(appears(options, 100, "x" + std::string(nameOf(type)))) << nameOf(type);
    options.profile.types.set(type, false);
    EXPECT_FALSE(appears(options, 100, "x" + std::string(nameOf(type)))) << nameOf(type);
  }
}

TEST(Profile, KindsPassesAndVersionsAreKeptTo) {
  Options all = optionsFor(fullProfile()), few = all;
  few.profile.reductionKinds.erase("maxsi");
  few.profile.atomicKinds = {"addi"};
  few.profile.optionalPasses = {"canonicalize"};
  few.profile.maxSpirvMinor = 3;
  few.profile.features.set(Feature::Float16, false);
  for (auto [needle, pattern] : {std::pair{"maxsi", "<maxsi>|reduce maxsi"},
                                 {"memref.atomic_rmw", "rmw (m|o|x|an|as|addf)"},
                                 {"vksmith.passes", "spirv-webgpu-prepare"},
                                 {"spirv.vce", "Float16"},
                                 {"spirv.vce", "v1\\.[456]"}}) {
    EXPECT_TRUE(appears(all, 900, needle, pattern)) << pattern;
    EXPECT_FALSE(appears(few, 300, needle, pattern)) << pattern;
  }
}

TEST(Profile, OnlySomeCasesTryWhatIsRejected) {
  Options options = optionsFor(stock22Profile(), {"control"});
  EXPECT_TRUE(appears(options, 200, "scf.index_switch"));
  options.profile.rejections.avoidPercent = 100;
  EXPECT_FALSE(appears(options, 200, "scf.index_switch"));
}

/// How a construct shows in one line. The others lie in a case's data or in what feeds what.
struct Sign {
  Construct construct;
  const char *family, *needle, *pattern = ".";
};
constexpr Sign kSigns[] = {
    {NoTargetEnv, "index", "{gpu.container_module}"},
    {NoEntryPointAbi, "index", " kernel {"},
    {InlineLaunch, "index", "gpu.launch "},
    {RuntimeBlockSize, "index", "_width"},
    {SeveralKernels, "index", "out_i32_2"},
    {ScalarArguments, "integer", "%arg", "%arg[0-9_]+ = arith.constant [^d]"},
    {VectorArguments, "vector", "%arg", "%arg[0-9_]+ = arith.constant dense"},
    {HeapBuffers, "index", "memref.alloc()"},
    {DeviceBuffers, "memory", "gpu.alloc"},
    {DynamicShapeArguments, "index", "memref<?x?x", "^!.*x[a-z0-9]+>$"},
    {StridedArguments, "index", "strided<", "^!.*offset: [0-9]"},
    {DynamicStridedArguments, "index", "strided<[?"},
    {AliasedArguments, "index", "_again"},
    {ExplicitBindings, "index", "interface_var_abi"},
    {GpuAddressSpaces, "memory", "#gpu.address_space", "alloca?\\(\\)|memref.global"},
    {NumericPrivateSpace, "memory", ", 5>"},
    {DefaultPrivateSpace, "memory", "memref.alloca()", "<8x[a-z0-9]+>"},
    {PrivateAttributions, "memory", " private("},
    {WorkgroupStorageClass, "workgroup", "storage_class<Workgroup>"},
    {WorkgroupAttributions, "workgroup", " workgroup("},
    {WorkgroupAlloca, "workgroup", "memref.alloca"},
    {WorkgroupGlobals, "workgroup", "uninitialized"},
    {DynamicSharedMemory, "workgroup", "gpu.dynamic_shared_memory"},
    {MemrefResults, "memory", "arith.select", "memref<"},
    {CarriedAllocations, "memory", "memref.alloc()", "memref<2x[a-z0-9]+>$"},
    {SeveralDistinctObjects, "memory", "memref.distinct_objects", "objects %m[0-9]+, "},
    {QueriedSizes, "index", "gpu.block_dim"},
    {GlobalIdOperands, "index", "gpu.global_id"},
    {ComputedMathArguments, "math", "arith.maximumf"},
    {NegativeCaseLabels, "control", "case -1"},
    {SignedBoolCompare, "integer", "arith.cmpi s", "[ x]i1>?$"},
    {ExactFlags, "integer", " exact"},
    {TruncationFlags, "integer", "arith.trunci", "overflow<"},
    {UnsignedLoops, "control", "scf.for unsigned"},
    {RoundingModes, "float", "arith.truncf", "ward|nearest"},
    {LongVectors, "vector", "vector<", "vector<([0-9]+x)*([5-9]|[1-9][0-9])x"},
    {MultiDimVectors, "vector", "vector<", "vector<[0-9]+x[0-9]"},
    {BroadcastFromVector, "vector", "vector.broadcast", ": vector<"},
    {SingleLaneReduction, "vector", "vector.reduction", "vector<1x"},
    {MaskedReduction, "vector", "{ vector.reduction"},
    {UniformReductions, "workgroup", " uniform"},
    {AllReduceRegion, "workgroup", "gpu.yield"},
    {TwoStepReduction, "subgroup", "gpu.all_reduce"},
    {ClusterStrides, "subgroup", "stride = ", "stride = ([2-9]|1[0-9])"},
};

TEST(Profile, AConstructAppearsOnlyIfItIsSwitchedOn) {
  for (const Profile &profile : {fullProfile(), withSupportingOps(stock22Profile())}) {
    for (const Sign &sign : kSigns) {
      Options options = optionsFor(profile, {sign.family});
      options.profile.constructs.set(sign.construct);
      EXPECT_TRUE(appears(options, 3000, sign.needle, sign.pattern)) << nameOf(sign.construct);
      options.profile.constructs.set(sign.construct, false);
      EXPECT_FALSE(appears(options, 60, sign.needle, sign.pattern)) << nameOf(sign.construct);
    }
  }
}

TEST(Profile, EachConstructMakesADifference) {
  for (const ConstructInfo &info : kConstructTable) {
    Options with = optionsFor(fullProfile().constructs.has(info.construct) ? fullProfile()
                                                                           : rewritingProfile());
    with.target.features.set(Feature::SubgroupExtendedTypes, false);
    Options without = with;
    without.profile.constructs.set(info.construct, false);
    bool differs = false;
    for (uint64_t index = 0; index < 10000 && !differs; ++index)
      differs = generateCase(with, index) != generateCase(without, index);
    EXPECT_TRUE(differs) << info.name;
  }
}

} // namespace
} // namespace vksmith::generator
