#include "fuzz/generator/OpTable.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/Twine.h"

namespace vksmith::generator {
namespace {

constexpr ElementTypeSet kIndex = {Index};
constexpr ElementTypeSet kCounters = kWords | kIndex;
constexpr ElementTypeSet kNumbers = kWords | kFloatTypes;

// clang-format off
constexpr OpRow kRows[] = {
  {Family::Integer, "arith", "constant", kAllTypes, 4, emitConstant},
  {Family::Integer, "arith", "select", kAllTypes, 12, emitSelect},
  {Family::Integer, "arith", "addi subi muli", kIntegerOrIndexTypes, 14, emitWrapping},
  {Family::Integer, "arith", "andi ori xori minsi minui maxsi maxui", kIntegerOrIndexTypes, 8, emitWrapping},
  {Family::Integer, "arith", "divsi divui remsi remui", kIntegerOrIndexTypes, 10, emitDivision},
  {Family::Integer, "arith", "ceildivsi ceildivui floordivsi", kIntegerOrIndexTypes, 8, emitDivision},
  {Family::Integer, "arith", "shli shrsi shrui", kIntegerOrIndexTypes, 10, emitShift},
  {Family::Integer, "arith", "cmpi", kIntegerOrIndexTypes, 20, emitIntegerCompare},
  {Family::Integer, "arith", "addui_extended mulsi_extended mului_extended", kIntegerOrIndexTypes, 7, emitExtended},
  {Family::Integer, "arith", "extsi extui", {I1, I8, I16, I32}, 8, emitResize},
  {Family::Integer, "arith", "trunci", kWords, 10, emitResize},
  {Family::Integer, "arith", "index_cast index_castui", kIntegerOrIndexTypes, 7, emitIndexCast},
  {Family::Integer, "math", "absi", kIntegerOrIndexTypes, 6, emitBitCount},
  {Family::Integer, "math", "ctlz", kIntegerOrIndexTypes, 6, emitBitCount},
  {Family::Integer, "math", "cttz ctpop", kIntegerOrIndexTypes, 6, emitBitCount},
  {Family::Integer, "math", "ipowi", kIntegerOrIndexTypes, 5, emitIntegerPower},
  {Family::Integer, "ub", "poison", kAllTypes, 3, emitPoison},

  {Family::Index, "index", "add sub mul mins minu maxs maxu and or xor", kIndex, 3, emitWrapping},
  {Family::Index, "index", "divs divu ceildivs ceildivu floordivs rems remu", kIndex, 5, emitDivision},
  {Family::Index, "index", "shl shrs shru", kIndex, 3, emitShift},
  {Family::Index, "index", "cmp", kIndex, 5, emitIntegerCompare},
  {Family::Index, "index", "constant sizeof", kIndex, 2, emitConstant},
  {Family::Index, "index", "bool.constant", {I1}, 2, emitConstant},
  {Family::Index, "index", "casts castu", kIntegerOrIndexTypes, 5, emitIndexCast},

  {Family::Float, "arith", "addf subf mulf", kFloatTypes, 12, emitFloatArithmetic},
  {Family::Float, "math", "fma", kFloatTypes, 6, emitFloatArithmetic},
  {Family::Float, "arith", "divf remf", kFloatTypes, 6, emitFloatDivision},
  {Family::Float, "arith", "minimumf maximumf minnumf maxnumf", kFloatTypes, 5, emitFloatChoice},
  {Family::Float, "math", "clampf", kFloatTypes, 4, emitFloatChoice},
  {Family::Float, "arith", "negf", kFloatTypes, 4, emitFloatSign},
  {Family::Float, "math", "absf copysign", kFloatTypes, 5, emitFloatSign},
  {Family::Float, "arith", "cmpf", kFloatTypes, 12, emitFloatTest},
  {Family::Float, "math", "isnan isinf isfinite", kFloatTypes, 2, emitFloatTest},
  {Family::Float, "math", "isnormal", kFloatTypes, 2, emitFloatTest},
  {Family::Float, "math", "ceil floor round roundeven", kFloatTypes, 4, emitRounding},
  {Family::Float, "math", "trunc", kFloatTypes, 4, emitRounding},
  {Family::Float, "arith", "sitofp uitofp", kIntegerTypes, 7, emitToFloat},
  {Family::Float, "arith", "fptosi fptoui", kFloatTypes, 7, emitToInteger},
  {Family::Float, "arith", "extf", withWidth(kFloatTypes, 1, 63), 5, emitFloatResize},
  {Family::Float, "arith", "truncf", withWidth(kFloatTypes, 17, 64), 8, emitFloatResize},
  {Family::Float, "arith", "bitcast", withWidth(kIntegerOrFloatTypes, 16, 64), 7, emitBitcast},

  {Family::Math, "math", "sqrt rsqrt exp expm1 log log2 log10 log1p sin cos tan asin acos atan "
                         "sinh cosh tanh asinh acosh atanh", kFloatTypes, 2, emitFunction},
  {Family::Math, "math", "cbrt exp2 sincos erf erfc", kFloatTypes, 2, emitFunction},
  {Family::Math, "math", "powf", kFloatTypes, 6, emitPower},
  {Family::Math, "math", "fpowi", kFloatTypes, 3, emitPower},
  {Family::Math, "math", "atan2", kFloatTypes, 3, emitAtan2},

  {Family::Vector, "vector", "broadcast", kAllTypes, 5, emitBroadcast},
  {Family::Vector, "vector", "extract insert", kAllTypes, 8, emitExtractOrInsert},
  {Family::Vector, "vector", "from_elements to_elements", kAllTypes, 4, emitElements},
  {Family::Vector, "vector", "shuffle", kAllTypes, 7, emitVectorShuffle},
  {Family::Vector, "vector", "interleave deinterleave", kAllTypes, 4, emitInterleave},
  {Family::Vector, "vector", "shape_cast transpose", kAllTypes, 4, emitReshape, Construct::MultiDimVectors},
  {Family::Vector, "vector", "extract_strided_slice insert_strided_slice", kAllTypes, 5, emitSlice},
  {Family::Vector, "vector", "bitcast", kIntegerOrFloatTypes, 6, emitVectorBitcast},
  {Family::Vector, "vector", "step", kIndex, 2, emitMaskOrStep},
  {Family::Vector, "vector", "create_mask constant_mask", {I1}, 3, emitMaskOrStep},
  {Family::Vector, "vector", "fma", kFloatTypes, 3, emitFloatArithmetic},
  {Family::Vector, "vector", "reduction", kAllTypes, 12, emitReduction},
  {Family::Vector, "vector", "multi_reduction", kAllTypes, 5, emitMultiReduction},
  {Family::Vector, "vector", "outerproduct", kAllTypes, 4, emitOuterProduct, Construct::MultiDimVectors},
  {Family::Vector, "vector", "contract", kAllTypes, 5, emitContract, Construct::MultiDimVectors},
  {Family::Vector, "vector", "load store", kAllTypes, 4, emitVectorAccess},
  {Family::Vector, "vector", "maskedload maskedstore expandload compressstore", kAllTypes, 4, emitMaskedAccess},
  {Family::Vector, "vector", "gather scatter", kAllTypes, 4, emitGatherOrScatter},
  {Family::Vector, "vector", "transfer_read transfer_write", kAllTypes, 6, emitTransfer, Construct::MultiDimVectors},

  {Family::Memory, "memref", "load store", kAllTypes, 10, emitLoadOrStore},
  {Family::Memory, "memref", "alloca", kAllTypes, 5, emitAllocation},
  {Family::Memory, "memref", "alloc", kAllTypes, 3, emitAllocation, Construct::PrivateAlloc},
  {Family::Memory, "memref", "get_global", kAllTypes, 3, emitAllocation},
  {Family::Memory, "memref", "alloca_scope", kAllTypes, 2, emitAllocaScope},
  {Family::Memory, "memref", "subview expand_shape collapse_shape transpose cast reinterpret_cast", kAllTypes, 3, emitView},
  {Family::Memory, "memref", "memory_space_cast assume_alignment distinct_objects", kAllTypes, 1, emitView},
  {Family::Memory, "memref", "view", kNumbers, 3, emitByteView},
  {Family::Memory, "memref", "dim rank extract_strided_metadata prefetch", kAllTypes, 1, emitQuery},
  {Family::Memory, "memref", "copy", kAllTypes, 3, emitCopy},
  {Family::Memory, "arith", "select", kAllTypes, 2, emitMemoryChoice, Construct::MemrefResults},
  {Family::Memory, "scf", "if for", kAllTypes, 2, emitMemoryChoice, Construct::MemrefResults},

  {Family::Atomic, "memref", "atomic_rmw", kIntegerOrFloatTypes, 24, emitAtomic},
  {Family::Atomic, "memref", "generic_atomic_rmw", kIntegerOrFloatTypes, 8, emitAtomic},

  {Family::Control, "scf", "if", kAllTypes, 24, emitIf},
  {Family::Control, "scf", "for", kCounters, 22, emitFor},
  {Family::Control, "scf", "while", kCounters, 14, emitWhile},
  {Family::Control, "scf", "index_switch", kAllTypes, 8, emitIndexSwitch},
  {Family::Control, "scf", "execute_region", kAllTypes, 2, emitExecuteRegion},
  {Family::Control, "scf", "parallel forall", kIntegerOrIndexTypes, 2, emitParallel},
  {Family::Control, "func", "call", kAllTypes, 10, emitCall},
  {Family::Control, "cf", "cond_br switch", kAllTypes, 6, emitGraph},
  {Family::Control, "gpu", "return", kAllTypes, 3, emitEarlyReturn},
  {Family::Control, "ub", "unreachable", kAllTypes, 1, emitUnreachable},

  {Family::Affine, "affine", "apply min max", kIndex, 2, emitAffineMap},
  {Family::Affine, "affine", "for", kAllTypes, 3, emitAffineFor},
  {Family::Affine, "affine", "parallel", kIntegerOrIndexTypes, 2, emitParallel},
  {Family::Affine, "affine", "if", kAllTypes, 3, emitAffineIf},
  {Family::Affine, "affine", "load store vector_load vector_store prefetch", kAllTypes, 1, emitAffineAccess},
  {Family::Affine, "affine", "linearize_index delinearize_index", kIndex, 2, emitLinearize},

  {Family::Workgroup, "gpu", "thread_id block_id global_id block_dim grid_dim", kIndex, 2, emitId},
  {Family::Workgroup, "gpu", "barrier", kAllTypes, 30, emitExchange},
  {Family::Workgroup, "gpu", "all_reduce", kIntegerOrFloatTypes, 12, emitAllReduce},

  {Family::Subgroup, "gpu", "lane_id subgroup_id subgroup_size num_subgroups", kIndex, 3, emitSubgroupId},
  {Family::Subgroup, "gpu", "subgroup_reduce", kIntegerOrFloatTypes, 24, emitSubgroupReduce},
  {Family::Subgroup, "gpu", "shuffle", kIntegerOrFloatTypes, 20, emitShuffle},
  {Family::Subgroup, "gpu", "rotate", kIntegerOrFloatTypes, 12, emitRotate},
  {Family::Subgroup, "gpu", "subgroup_broadcast", kIntegerOrFloatTypes, 12, emitSubgroupBroadcast},

  {Family::Debug, "gpu", "printf", {I32, I64, F32}, 2, emitPrintf},
  {Family::Debug, "cf", "assert", {I32}, 2, emitAssert},

  {Family::Memory, "memref", "alloc", kAllTypes, 4, emitCarriedAllocation, Construct::CarriedAllocations, "carried"},
  {Family::Memory, "memref", "distinct_objects", kAllTypes, 1, emitDistinctObjects, Construct::SeveralDistinctObjects, "several"},
  {Family::Memory, "memref", "copy", kAllTypes, 1, emitSelfCopy, Construct::SelfCopies, "self"},

  {Family::Integer, "arith", "addi subi muli cmpi select", kIntegerOrIndexTypes, 50, emitValueChain, Construct::ValueChains, "chain"},
  {Family::Integer, "arith", "andi ori xori minsi minui maxsi maxui shli shrsi shrui divsi divui remsi remui ceildivsi "
                             "ceildivui floordivsi addui_extended mulsi_extended mului_extended index_cast index_castui",
                             kIntegerOrIndexTypes, 14, emitValueChain, Construct::ValueChains, "chain"},
  {Family::Integer, "arith", "extsi extui trunci", kIntegerTypes, 40, emitValueChain, Construct::ValueChains, "chain"},
  {Family::Integer, "math", "absi ctlz cttz ctpop ipowi", kIntegerOrIndexTypes, 8, emitValueChain, Construct::ValueChains, "chain"},
  {Family::Index, "index", "add sub mul and or xor mins maxs minu maxu shl shrs shru cmp divs divu ceildivs ceildivu "
                           "floordivs rems remu casts castu", kIndex, 10, emitValueChain, Construct::ValueChains, "chain"},
  {Family::Float, "arith", "addf subf mulf divf remf negf minimumf maximumf minnumf maxnumf cmpf extf truncf fptosi fptoui "
                           "bitcast", kFloatTypes, 14, emitValueChain, Construct::IeeeFloats, "chain"},
  {Family::Float, "arith", "sitofp uitofp", kIntegerTypes, 20, emitValueChain, Construct::IeeeFloats, "chain"},
  {Family::Float, "math", "fma clampf absf copysign ceil floor round roundeven trunc isnan isinf isfinite isnormal",
                          kFloatTypes, 5, emitValueChain, Construct::IeeeFloats, "chain"},
  {Family::Math, "math", "powf fpowi", kFloatTypes, 14, emitValueChain, Construct::IeeeFloats, "chain"},
  {Family::Math, "math", "sqrt rsqrt cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh "
                         "asinh acosh atanh erf erfc atan2", kFloatTypes, 3, emitValueChain, Construct::IeeeFloats, "chain"},

  {Family::Vector, "vector", "broadcast shape_cast transpose extract insert extract_strided_slice insert_strided_slice shuffle "
                             "interleave deinterleave from_elements bitcast reduction multi_reduction scan contract outerproduct",
                             kAllTypes, 35, emitVectorChain, Construct::VectorChains, "chain"},
  {Family::Memory, "memref", "subview load", kAllTypes, 220, emitAccessChain, Construct::AccessChains, "chain"},
  {Family::Memory, "memref", "realloc copy", kAllTypes, 10, emitAllocationShape, Construct::AccessChains, "chain"},
  {Family::Memory, "memref", "view", kNumbers, 15, emitAllocationShape, Construct::AccessChains, "chain"},
  {Family::Affine, "affine", "apply min max", kAllTypes, 30, emitMapChain, Construct::IndexChains, "chain"},
  {Family::Affine, "affine", "linearize_index delinearize_index", kAllTypes, 35, emitDigitChain, Construct::IndexChains, "chain"},

  {Family::Control, "scf", "if for while", kAllTypes, 120, emitStructure, Construct::TellingRegions, "telling"},
  {Family::Control, "scf", "index_switch execute_region", kAllTypes, 15, emitStructure, Construct::TellingRegions, "telling"},
  {Family::Control, "memref", "alloca_scope", kAllTypes, 10, emitStructure, Construct::TellingRegions, "telling"},
  {Family::Control, "cf", "cond_br", kAllTypes, 90, emitStructure, Construct::TellingRegions, "telling"},
  {Family::Control, "func", "call", kAllTypes, 60, emitStructure, Construct::TellingRegions, "telling"},
  {Family::Affine, "affine", "for", kNumbers | kIndex, 260, emitNest, Construct::LoopNests, "nest"},
  {Family::Affine, "affine", "parallel", kNumbers | kIndex, 20, emitNest, Construct::LoopNests, "nest"},
  {Family::Control, "scf", "for forall", kNumbers | kIndex, 35, emitNest, Construct::LoopNests, "nest"},
  {Family::Control, "scf", "parallel", kNumbers | kIndex, 80, emitNest, Construct::LoopNests, "nest"},
};
// clang-format on

} // namespace

std::vector<std::string> OpRow::names() const {
  std::vector<std::string> full;
  for (llvm::StringRef word : llvm::split(ops, ' '))
    full.push_back((dialect + llvm::Twine(".") + word).str());
  return full;
}

std::span<const OpRow> opTable() { return kRows; }

bool isInOpTable(std::string_view op) {
  static const NameSet kNames = [] {
    NameSet names;
    for (const OpRow &row : kRows)
      for (std::string &name : row.names())
        names.insert(std::move(name));
    return names;
  }();
  return kNames.contains(op);
}

} // namespace vksmith::generator
