// What upstream's own passes convert in MLIR 22.
#include "conformance/profile/Profile.h"

#include "llvm/ADT/StringExtras.h"

namespace vksmith {
namespace {

using enum ElementType;

constexpr ElementTypeSet kWords = {I8, I16, I32, I64}, kFloats = {F16, F32, F64};
constexpr ElementTypeSet kNumbers = kWords | kFloats, kCounters = kWords | ElementTypeSet{Index};
constexpr ElementTypeSet kNoIndex = kNumbers | ElementTypeSet{I1}, kAny = kNoIndex | kCounters;

struct Row {
  llvm::StringRef dialect;
  /// Separated by spaces.
  llvm::StringRef ops;
  ElementTypeSet types;
};

OpTypes opTypesOf(std::initializer_list<Row> rows) {
  OpTypes result;
  for (const Row &row : rows)
    for (llvm::StringRef op : llvm::split(row.ops, ' ')) {
      ElementTypeSet &types = result.listed[(row.dialect + "." + op).str()];
      types = types | row.types;
    }
  return result;
}

OpTypes convertedOps() {
  return opTypesOf({
      {"arith",
       "constant select cmpi addi subi muli andi ori xori minsi minui maxsi maxui divsi divui "
       "remsi remui ceildivsi ceildivui floordivsi shli shrsi shrui addui_extended mulsi_extended "
       "mului_extended index_cast index_castui",
       kAny},
      {"arith", "extsi extui trunci sitofp uitofp fptosi fptoui extf truncf bitcast", kNoIndex},
      {"arith", "cmpf addf subf mulf divf remf negf minimumf maximumf minnumf maxnumf", kFloats},
      {"index",
       "constant bool.constant sizeof cmp add sub mul mins minu maxs maxu and or xor divs divu "
       "ceildivs ceildivu floordivs rems remu shl shrs shru casts castu",
       kAny},
      {"math", "absi", kCounters},
      {"math", "ctlz", {I32}},
      {"math",
       "fma absf copysign isnan isinf isfinite ceil floor round roundeven sqrt rsqrt powf exp "
       "expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh",
       kFloats},
      {"ub", "poison", kAny},
      {"vector",
       "broadcast extract insert from_elements to_elements shuffle interleave deinterleave "
       "extract_strided_slice insert_strided_slice step fma reduction",
       kAny},
      {"vector", "bitcast load store", kNumbers},
      // Upstream gives an index in a buffer four bytes, where the host gives it eight.
      {"memref", "load store alloc alloca", kNoIndex},
      {"memref", "atomic_rmw", kWords},
      {"scf", "if index_switch", kAny},
      {"scf", "for while", kCounters},
      {"gpu",
       "thread_id block_id global_id block_dim grid_dim lane_id subgroup_id subgroup_size "
       "num_subgroups",
       {Index}},
      {"gpu", "barrier subgroup_reduce shuffle", kNoIndex},
      {"gpu", "all_reduce", kNumbers},
  });
}

/// Each is refused, or becomes an op that fails to verify.
Rejections rejections() {
  using enum Construct;
  return {
      .ops = opTypesOf({
          {"scf", "index_switch", kAny},
          {"arith",
           "addi subi muli divsi divui ceildivsi ceildivui floordivsi remsi remui shli shrsi shrui "
           "minsi minui maxsi maxui addui_extended mulsi_extended mului_extended index_castui "
           "sitofp",
           {I1}},
          {"index", "casts castu", {I1}},
          {"vector", "reduction", {I1}},
          {"gpu", "subgroup_reduce shuffle", {I1}},
          {"math",
           "exp expm1 log log2 log10 log1p powf sin cos tan asin acos atan sinh cosh tanh asinh "
           "acosh atanh",
           {F64}},
      }),
      .opsWithoutArithmetic = opTypesOf({
          {"arith", "divui remui ceildivui", {I8, I16}},
          {"vector", "load store bitcast", {I8, I16, F16}},
          {"math", "powf", {F16}},
          {"memref", "load store alloca", {F16}},
          {"gpu", "barrier", {F16}},
      }),
      .constructs = {MixedNarrowFeatures, SignedBoolCompare, UnsignedEmulatedCompare,
                     ConversionToBool, ScalarConditionSelect, SingleLaneReduction},
      .avoidPercent = 80,
  };
}

/// One fault that makes a module invalid hides all others in it, so a case holds little.
Mix sparseMix() {
  return {
      .sizeDivisors = {1, 2, 4, 8},
      .maxGenes = 8,
      .skewedPercent = 100,
      .typeCounts = {1, 2, 3},
      .opCounts = {1, 2, 3, 4, 5, 6},
      .optionalPassPercent = 40,
      .mlPercent = 4,
      // Upstream's entry points are invalid from 1.4 on.
      .usualMaxSpirvMinor = 3,
      .laterSpirvPercent = 10,
      .vectorPercents = {0, 0, 0, 60},
      .vectorShapes = {{2}, {2}, {2}, {3}, {3}, {4}, {4}, {1}, {1}, {}},
      .widenedPercent = 60,
      .specialsCasePercent = 15,
      .floatTestsFavourSpecials = false,
      .nonEmptyLoopPercent = 50,
      .workgroupAtomicPercent = 15,
      .severalKernelsPercent = 3,
      .plainBlockPercent = 70,
      .gridAxisPercent = 10,
      .explicitBindingsPercent = 3,
      .bufferFormKernelPercent = 4,
      .bufferFormPercents = {50},
  };
}

} // namespace

const Profile &stock22Profile() {
  static const Profile kProfile = [] {
    using enum Construct;
    Profile profile;
    profile.types = kAny;
    profile.ops = convertedOps();
    profile.rejections = rejections();
    // Among those left out: upstream folds an index at 64 bits, which is its right, and runs it
    // at 32. It promises nothing for special arguments of math functions, or where LLVM's remainder
    // is undefined.
    profile.constructs =
        profile.rejections.constructs |
        ConstructSet{SeveralKernels,  StridedArguments, ExplicitBindings, UnsignedIndexLoops,
                     ValueChains,     SharedConditions, TellingRegions,   ExactFlags,
                     TruncationFlags, UnsignedLoops};
    profile.reductionKinds = {"add",   "mul",      "minsi",    "minui",   "maxsi",
                              "maxui", "minimumf", "maximumf", "minnumf", "maxnumf"};
    profile.atomicKinds = {"addi", "mins", "minu", "maxs", "maxu", "andi", "ori"};
    profile.optionalPasses = {"canonicalize",   "spirv-rewrite-inserts", "spirv-webgpu-prepare",
                              "unroll-vectors", "spirv-canonicalize-gl", "round-trip"};
    profile.mix = sparseMix();
    return profile;
  }();
  return kProfile;
}

} // namespace vksmith
