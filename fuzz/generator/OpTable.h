// Every op that the generator writes on purpose, and the function that writes it.
#pragma once

#include "conformance/profile/Profile.h"
#include "fuzz/generator/Values.h"

#include <span>
#include <string_view>

namespace vksmith::generator {

class KernelBuilder;

enum class Family : uint8_t {
  Integer,
  Index,
  Float,
  Math,
  Vector,
  Memory,
  Atomic,
  Control,
  Affine,
  Workgroup,
  Subgroup,
  Debug,
};
inline constexpr auto kFamilyNames = std::to_array<std::string_view>(
    {"integer", "index", "float", "math", "vector", "memory", "atomic", "control", "affine",
     "workgroup", "subgroup", "debug"});

/// Writes one use of `op` on `element`, with what it takes to keep it defined and to show its
/// result. Writes nothing where the op cannot go.
using Emitter = void(KernelBuilder &kernel, std::string_view op, ElementType element);

struct OpRow {
  /// With their dialect.
  std::vector<std::string> names() const;

  Family family;
  std::string_view dialect;
  /// Separated by spaces.
  std::string_view ops;
  ElementTypeSet types;
  /// For each op of the row.
  int weight;
  Emitter *emit;
  /// What the emitter cannot do without, beside the op.
  std::optional<Construct> needs = std::nullopt;
  /// Tells the row, in stored inputs, from an earlier one of the same family and op.
  std::string_view variant = {};
};

std::span<const OpRow> opTable();
bool isInOpTable(std::string_view op);

// ops/Integers.cpp
Emitter emitConstant, emitSelect, emitWrapping, emitDivision, emitShift, emitIntegerCompare,
    emitExtended, emitResize, emitIndexCast, emitBitCount, emitIntegerPower, emitPoison;
// ops/Floats.cpp
Emitter emitFloatArithmetic, emitFloatDivision, emitFloatChoice, emitFloatSign, emitFloatTest,
    emitRounding, emitToFloat, emitToInteger, emitFloatResize, emitBitcast;
// ops/Math.cpp
Emitter emitFunction, emitPower, emitAtan2;
// ops/Vectors.cpp
Emitter emitBroadcast, emitExtractOrInsert, emitElements, emitVectorShuffle, emitInterleave,
    emitReshape, emitSlice, emitVectorBitcast, emitMaskOrStep;
// ops/Reductions.cpp
Emitter emitReduction, emitMultiReduction, emitOuterProduct, emitContract;
// ops/VectorAccesses.cpp
Emitter emitVectorAccess, emitMaskedAccess, emitGatherOrScatter, emitTransfer;
// ops/Memory.cpp
Emitter emitLoadOrStore, emitAllocation, emitAllocaScope, emitView, emitByteView, emitQuery,
    emitCopy, emitMemoryChoice;
// ops/Lifetimes.cpp
Emitter emitCarriedAllocation, emitDistinctObjects, emitSelfCopy;
// ops/Workgroups.cpp
Emitter emitId, emitExchange, emitAllReduce, emitAtomic;
// ops/Subgroups.cpp
Emitter emitSubgroupId, emitSubgroupReduce, emitShuffle, emitRotate, emitSubgroupBroadcast;
// ops/Regions.cpp
Emitter emitIf, emitFor, emitWhile, emitIndexSwitch, emitExecuteRegion, emitParallel, emitCall;
// ops/Branches.cpp
Emitter emitGraph, emitEarlyReturn, emitUnreachable;
// ops/Affine.cpp
Emitter emitAffineMap, emitAffineFor, emitAffineIf, emitAffineAccess, emitLinearize;
// ops/Debug.cpp
Emitter emitPrintf, emitAssert;
// ops/chains/
Emitter emitValueChain, emitVectorChain, emitAccessChain, emitAllocationShape, emitMapChain,
    emitDigitChain;
// ops/structures/
Emitter emitStructure, emitNest;

} // namespace vksmith::generator
