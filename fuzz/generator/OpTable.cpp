#include "fuzz/generator/OpTable.h"

namespace vksmith::generator {
namespace {

constexpr ElementSet kNone = 0;
constexpr ElementSet kIndex = setOf(Index);

constexpr ElementSet kCounters = kWords | kIndex;
constexpr ElementSet kNumbers = kWords | kFloats;

// clang-format off
constexpr OpRow kRows[] = {
  {Family::Integer, "arith", "constant", kAll, kAll, 4, emitConstant},
  {Family::Integer, "arith", "select", kAll, kAll, 12, emitSelect},
  {Family::Integer, "arith", "addi subi muli", kIntegers, kIntegers, 14, emitWrapping},
  {Family::Integer, "arith", "andi ori xori minsi minui maxsi maxui", kIntegers, kIntegers, 8, emitWrapping},
  {Family::Integer, "arith", "divsi divui remsi remui", kIntegers, kIntegers, 10, emitDivision},
  {Family::Integer, "arith", "ceildivsi ceildivui floordivsi", kIntegers, kIntegers, 8, emitDivision},
  {Family::Integer, "arith", "shli shrsi shrui", kIntegers, kIntegers, 10, emitShift},
  {Family::Integer, "arith", "cmpi", kIntegers, kIntegers, 20, emitIntegerCompare},
  {Family::Integer, "arith", "addui_extended mulsi_extended mului_extended", kIntegers, kIntegers, 7, emitExtended},
  {Family::Integer, "arith", "extsi extui", setOf(I1, I8, I16, I32), setOf(I1, I8, I16, I32), 8, emitResize},
  {Family::Integer, "arith", "trunci", kWords, kWords, 10, emitResize},
  {Family::Integer, "arith", "index_cast index_castui", kIntegers, kIntegers, 7, emitIndexCast},
  {Family::Integer, "math", "absi", kIntegers, kCounters, 6, emitBitCount},
  {Family::Integer, "math", "ctlz", kIntegers, setOf(I32), 6, emitBitCount},
  {Family::Integer, "math", "cttz ctpop", kIntegers, kNone, 6, emitBitCount},
  {Family::Integer, "math", "ipowi", kIntegers, kNone, 5, emitIntegerPower},
  {Family::Integer, "ub", "poison", kAll, kAll, 3, emitPoison},

  {Family::Index, "index", "add sub mul mins minu maxs maxu and or xor", kIndex, kIndex, 3, emitWrapping},
  {Family::Index, "index", "divs divu ceildivs ceildivu floordivs rems remu", kIndex, kIndex, 5, emitDivision},
  {Family::Index, "index", "shl shrs shru", kIndex, kIndex, 3, emitShift},
  {Family::Index, "index", "cmp", kIndex, kIndex, 5, emitIntegerCompare},
  {Family::Index, "index", "constant sizeof", kIndex, kIndex, 2, emitConstant},
  {Family::Index, "index", "bool.constant", setOf(I1), setOf(I1), 2, emitConstant},
  {Family::Index, "index", "casts castu", kIntegers, kIntegers, 5, emitIndexCast},

  {Family::Float, "arith", "addf subf mulf", kFloats, kFloats, 12, emitFloatArithmetic},
  {Family::Float, "math", "fma", kFloats, kFloats, 6, emitFloatArithmetic},
  {Family::Float, "arith", "divf remf", kFloats, kFloats, 6, emitFloatDivision},
  {Family::Float, "arith", "minimumf maximumf minnumf maxnumf", kFloats, kFloats, 5, emitFloatChoice},
  {Family::Float, "math", "clampf", kFloats, kNone, 4, emitFloatChoice},
  {Family::Float, "arith", "negf", kFloats, kFloats, 4, emitFloatSign},
  {Family::Float, "math", "absf copysign", kFloats, kFloats, 5, emitFloatSign},
  {Family::Float, "arith", "cmpf", kFloats, kFloats, 12, emitFloatTest},
  {Family::Float, "math", "isnan isinf isfinite", kFloats, kFloats, 2, emitFloatTest},
  {Family::Float, "math", "isnormal", kFloats, kNone, 2, emitFloatTest},
  {Family::Float, "math", "ceil floor round roundeven", kFloats, kFloats, 4, emitRounding},
  {Family::Float, "math", "trunc", kFloats, kNone, 4, emitRounding},
  {Family::Float, "arith", "sitofp uitofp", kFixedIntegers, kFixedIntegers, 7, emitToFloat},
  {Family::Float, "arith", "fptosi fptoui", kFloats, kFloats, 7, emitToInteger},
  {Family::Float, "arith", "extf", setOf(F16, F32), setOf(F16, F32), 5, emitFloatResize},
  {Family::Float, "arith", "truncf", setOf(F32, F64), setOf(F32, F64), 8, emitFloatResize},
  {Family::Float, "arith", "bitcast", kFloats | setOf(I16, I32, I64), kFloats | setOf(I16, I32, I64), 7, emitBitcast},

  {Family::Math, "math", "sqrt rsqrt exp expm1 log log2 log10 log1p sin cos tan asin acos atan "
                         "sinh cosh tanh asinh acosh atanh", kFloats, kFloats, 2, emitFunction},
  {Family::Math, "math", "cbrt exp2 sincos erf erfc", kFloats, kNone, 2, emitFunction},
  {Family::Math, "math", "powf", kFloats, kFloats, 6, emitPower},
  {Family::Math, "math", "fpowi", kFloats, kNone, 3, emitPower},
  {Family::Math, "math", "atan2", kFloats, kNone, 3, emitAtan2},

  {Family::Vector, "vector", "broadcast", kAll, kAll, 5, emitBroadcast},
  {Family::Vector, "vector", "extract insert", kAll, kAll, 8, emitExtractOrInsert},
  {Family::Vector, "vector", "from_elements to_elements", kAll, kAll, 4, emitElements},
  {Family::Vector, "vector", "shuffle", kAll, kAll, 7, emitVectorShuffle},
  {Family::Vector, "vector", "interleave deinterleave", kAll, kAll, 4, emitInterleave},
  {Family::Vector, "vector", "shape_cast transpose", kAll, kNone, 4, emitReshape},
  {Family::Vector, "vector", "extract_strided_slice insert_strided_slice", kAll, kAll, 5, emitSlice},
  {Family::Vector, "vector", "bitcast", kNoIndex, kNumbers, 6, emitVectorBitcast},
  {Family::Vector, "vector", "step", kIndex, kIndex, 2, emitMaskOrStep},
  {Family::Vector, "vector", "create_mask constant_mask", setOf(I1), kNone, 3, emitMaskOrStep},
  {Family::Vector, "vector", "fma", kFloats, kFloats, 3, emitFloatArithmetic},
  {Family::Vector, "vector", "reduction", kAll, kAll, 12, emitReduction},
  {Family::Vector, "vector", "multi_reduction", kAll, kNone, 5, emitMultiReduction},
  {Family::Vector, "vector", "outerproduct", kAll, kNone, 4, emitOuterProduct},
  {Family::Vector, "vector", "contract", kAll, kNone, 5, emitContract},
  {Family::Vector, "vector", "load store", kAll, kNumbers, 4, emitVectorAccess},
  {Family::Vector, "vector", "maskedload maskedstore expandload compressstore", kAll, kNone, 4, emitMaskedAccess},
  {Family::Vector, "vector", "gather scatter", kAll, kNone, 4, emitGatherOrScatter},
  {Family::Vector, "vector", "transfer_read transfer_write", kAll, kNone, 6, emitTransfer},

  {Family::Memory, "memref", "load store", kAll, kNoIndex, 10, emitLoadOrStore},
  {Family::Memory, "memref", "alloca", kAll, kNoIndex, 5, emitAllocation},
  {Family::Memory, "memref", "alloc get_global", kAll, kNone, 3, emitAllocation},
  {Family::Memory, "memref", "alloca_scope", kAll, kNone, 2, emitAllocaScope},
  {Family::Memory, "memref", "subview expand_shape collapse_shape transpose cast reinterpret_cast", kAll, kNone, 3, emitView},
  {Family::Memory, "memref", "memory_space_cast assume_alignment distinct_objects", kAll, kNone, 1, emitView},
  {Family::Memory, "memref", "view", kNumbers, kNone, 3, emitByteView},
  {Family::Memory, "memref", "dim rank extract_strided_metadata prefetch", kAll, kNone, 1, emitQuery},
  {Family::Memory, "memref", "copy", kAll, kNone, 3, emitCopy},
  {Family::Memory, "arith", "select", kAll, kNone, 2, emitMemoryChoice},
  {Family::Memory, "scf", "if for", kAll, kNone, 2, emitMemoryChoice},

  {Family::Atomic, "memref", "atomic_rmw", kNoIndex, kWords, 24, emitAtomic},
  {Family::Atomic, "memref", "generic_atomic_rmw", kNoIndex, kNone, 8, emitAtomic},

  {Family::Control, "scf", "if", kAll, kAll, 24, emitIf},
  {Family::Control, "scf", "for", kCounters, kCounters, 22, emitFor},
  {Family::Control, "scf", "while", kCounters, kCounters, 14, emitWhile},
  {Family::Control, "scf", "index_switch", kAll, kAll, 8, emitIndexSwitch},
  {Family::Control, "scf", "execute_region", kAll, kNone, 2, emitExecuteRegion},
  {Family::Control, "scf", "parallel forall", kIntegers, kNone, 2, emitParallel},
  {Family::Control, "func", "call", kAll, kNone, 10, emitCall},
  {Family::Control, "cf", "cond_br switch", kAll, kNone, 6, emitGraph},
  {Family::Control, "gpu", "return", kAll, kNone, 3, emitEarlyReturn},
  {Family::Control, "ub", "unreachable", kAll, kNone, 1, emitUnreachable},

  {Family::Affine, "affine", "apply min max", kIndex, kNone, 2, emitAffineMap},
  {Family::Affine, "affine", "for", kAll, kNone, 3, emitAffineFor},
  {Family::Affine, "affine", "parallel", kIntegers, kNone, 2, emitParallel},
  {Family::Affine, "affine", "if", kAll, kNone, 3, emitAffineIf},
  {Family::Affine, "affine", "load store vector_load vector_store prefetch", kAll, kNone, 1, emitAffineAccess},
  {Family::Affine, "affine", "linearize_index delinearize_index", kIndex, kNone, 2, emitLinearize},

  {Family::Workgroup, "gpu", "thread_id block_id global_id block_dim grid_dim", kIndex, kIndex, 2, emitId},
  {Family::Workgroup, "gpu", "barrier", kAll, kNoIndex, 30, emitExchange},
  {Family::Workgroup, "gpu", "all_reduce", kNoIndex, kNumbers, 12, emitAllReduce},

  {Family::Subgroup, "gpu", "lane_id subgroup_id subgroup_size num_subgroups", kIndex, kIndex, 3, emitSubgroupId},
  {Family::Subgroup, "gpu", "subgroup_reduce", kNoIndex, kNoIndex, 24, emitSubgroupReduce},
  {Family::Subgroup, "gpu", "shuffle", kNoIndex, kNoIndex, 20, emitShuffle},
  {Family::Subgroup, "gpu", "rotate", kNoIndex, kNone, 12, emitRotate},
  {Family::Subgroup, "gpu", "subgroup_broadcast", kNoIndex, kNone, 12, emitSubgroupBroadcast},

  {Family::Debug, "gpu", "printf", setOf(I32, I64, F32), kNone, 2, emitPrintf},
  {Family::Debug, "cf", "assert", setOf(I32), kNone, 2, emitAssert},
};
// clang-format on

} // namespace

std::span<const OpRow> opTable() { return kRows; }

} // namespace vksmith::generator
