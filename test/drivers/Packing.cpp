#include "test/drivers/Packing.h"

#include <spirv/unified1/spirv.hpp>

#include <algorithm>
#include <map>
#include <string_view>

namespace vksmith::imitation {
namespace {

using namespace spv;
using Id = uint32_t;
using Words = std::vector<uint32_t>;
constexpr size_t kHeaderWords = 5, kIdBound = 3;

struct Instruction {
  Op op;
  Words operands;
};

std::vector<Instruction> parse(std::span<const uint32_t> spirv) {
  std::vector<Instruction> instructions;
  for (auto rest = spirv.subspan(kHeaderWords); !rest.empty();) {
    size_t length = rest[0] >> WordCountShift;
    auto operands = rest.subspan(1, length - 1);
    instructions.push_back({Op(rest[0] & OpCodeMask), {operands.begin(), operands.end()}});
    rest = rest.subspan(length);
  }
  return instructions;
}

/// The CPU drivers reconverge without being asked, and do not know the request.
bool asksForReconvergence(const Instruction &instruction) {
  const auto &[op, operands] = instruction;
  if (op == OpExtension)
    return reinterpret_cast<const char *>(operands.data()) ==
           std::string_view("SPV_KHR_subgroup_uniform_control_flow");
  return op == OpExecutionMode && operands[1] == ExecutionModeSubgroupUniformControlFlowKHR;
}

/// The bits of the value that leaves an arithmetic group instruction's result alone.
uint64_t neutralBits(Op op, uint32_t width) {
  uint64_t ones = ~uint64_t{0} >> (64 - width), sign = uint64_t{1} << (width - 1);
  uint32_t fractionBits = width == 16 ? 10 : width == 32 ? 23 : 52;
  uint64_t infinity = (ones >> 1) >> fractionBits << fractionBits;
  switch (op) {
  case OpGroupNonUniformIMul:
    return 1;
  case OpGroupNonUniformUMin:
  case OpGroupNonUniformBitwiseAnd:
    return ones;
  case OpGroupNonUniformSMin:
    return ones >> 1;
  case OpGroupNonUniformSMax:
  case OpGroupNonUniformFAdd:
    return sign;
  case OpGroupNonUniformFMul:
    return (infinity >> 1) & infinity;
  case OpGroupNonUniformFMin:
    return infinity;
  case OpGroupNonUniformFMax:
    return sign | infinity;
  default:
    return 0;
  }
}

class Repacker {
public:
  Repacker(std::span<const uint32_t> spirv, Packing packing)
      : header(spirv.begin(), spirv.begin() + kHeaderWords), packing(packing),
        parts(packing.nativeSize / packing.launched), declarations(parse(spirv)) {
    std::erase_if(declarations, asksForReconvergence);
    auto firstFunction = std::ranges::find(declarations, OpFunction, &Instruction::op);
    functions.assign(firstFunction, declarations.end());
    declarations.erase(firstFunction, declarations.end());
    for (const auto &[op, operands] : declarations)
      if (op == OpDecorate && operands[1] == DecorationBuiltIn)
        builtIns[operands[0]] = BuiltIn(operands[2]);
  }

  std::optional<Words> run() {
    for (const Instruction &instruction : functions)
      if (!rewrite(instruction))
        return std::nullopt;
    Words words = header;
    for (const auto *section : {&declarations, &rewritten}) {
      for (const auto &[op, operands] : *section) {
        words.push_back(uint32_t(operands.size() + 1) << WordCountShift | op);
        words.insert(words.end(), operands.begin(), operands.end());
      }
    }
    return words;
  }

private:
  /// A type, or a constant of `type`, which is declared unless the module has it.
  Id declare(Op op, std::optional<Id> type, const Words &literals) {
    Words operands = literals;
    size_t resultAt = type ? 1 : 0;
    operands.insert(operands.begin(), 0);
    if (type)
      operands.insert(operands.begin(), *type);
    for (const Instruction &known : declarations) {
      if (known.op != op)
        continue;
      operands[resultAt] = known.operands[resultAt];
      if (known.operands == operands)
        return operands[resultAt];
    }
    operands[resultAt] = header[kIdBound]++;
    declarations.push_back({op, operands});
    return operands[resultAt];
  }
  Id wordType() { return declare(OpTypeInt, {}, {32, 0}); }
  Id word(uint32_t value) { return declare(OpConstant, wordType(), {value}); }

  Id emit(Op op, Id type, Words operands) {
    Id result = header[kIdBound]++;
    operands.insert(operands.begin(), {type, result});
    rewritten.push_back({op, std::move(operands)});
    return result;
  }
  Id compute(Op op, Id left, Id right) { return emit(op, wordType(), {left, right}); }

  Id variableFor(BuiltIn wanted) {
    for (auto [variable, builtIn] : builtIns)
      if (builtIn == wanted)
        return variable;
    Id pointer = declare(OpTypePointer, {}, {StorageClassInput, wordType()});
    Id variable = header[kIdBound]++;
    declarations.push_back({OpVariable, {pointer, variable, StorageClassInput}});
    declarations.insert(std::ranges::find(declarations, OpDecorate, &Instruction::op),
                        {OpDecorate, {variable, DecorationBuiltIn, uint32_t(wanted)}});
    for (auto &[op, operands] : declarations)
      if (op == OpEntryPoint)
        operands.push_back(variable);
    builtIns[variable] = wanted;
    return variable;
  }
  Id nativeLane() {
    return emit(OpLoad, wordType(), {variableFor(BuiltInSubgroupLocalInvocationId)});
  }
  Id ownPart() { return compute(OpUDiv, nativeLane(), word(packing.launched)); }

  std::optional<Id> load(Id variable) {
    auto found = builtIns.find(variable);
    switch (found == builtIns.end() ? BuiltInMax : found->second) {
    case BuiltInSubgroupSize:
      return word(packing.reported);
    case BuiltInNumSubgroups:
      return word((packing.threads + packing.launched - 1) / packing.launched);
    case BuiltInSubgroupLocalInvocationId:
      return compute(OpUMod, nativeLane(), word(packing.launched));
    case BuiltInSubgroupId:
      // Not from the driver's own, which lavapipe 22 gets wrong in rows of fewer than eight.
      return compute(OpUDiv, emit(OpLoad, wordType(), {variableFor(BuiltInLocalInvocationIndex)}),
                     word(packing.launched));
    default:
      return std::nullopt;
    }
  }

  /// A lane that was not launched gives another part's value, which is as good as any.
  Id shuffle(const Words &operands) {
    Id first = compute(OpIMul, ownPart(), word(packing.launched));
    Id source = compute(OpUMod, compute(OpIAdd, first, operands[4]), word(packing.nativeSize));
    return emit(OpGroupNonUniformShuffle, operands[0], {operands[2], operands[3], source});
  }

  /// Runs the instruction once for each part, with the other parts' lanes neutral.
  std::optional<Id> combine(Op op, const Words &operands) {
    Id type = operands[0], value = operands[4];
    auto scalar = std::ranges::find_if(declarations, [&](const Instruction &each) {
      return (each.op == OpTypeInt || each.op == OpTypeFloat) && each.operands[0] == type;
    });
    if (scalar == declarations.end())
      return std::nullopt;
    uint32_t width = scalar->operands[1];
    uint64_t bits = neutralBits(op, width);
    Words literal = {uint32_t(bits), uint32_t(bits >> 32)};
    literal.resize(width > 32 ? 2 : 1);
    Id neutral = declare(OpConstant, type, literal), result = value, own = ownPart();
    for (uint32_t part = 0; part < parts; ++part) {
      Id isOwn = emit(OpIEqual, declare(OpTypeBool, {}, {}), {own, word(part)});
      Id term = emit(OpSelect, type, {isOwn, value, neutral});
      Id total = emit(op, type, {operands[2], operands[3], term});
      result = emit(OpSelect, type, {isOwn, total, result});
    }
    return result;
  }

  bool rewrite(const Instruction &instruction) {
    const auto &[op, operands] = instruction;
    bool needsParts = op >= OpGroupNonUniformElect && op <= OpGroupNonUniformQuadSwap && parts > 1;
    std::optional<Id> replacement;
    if (op == OpLoad)
      replacement = load(operands[2]);
    else if (needsParts && op == OpGroupNonUniformShuffle)
      replacement = shuffle(operands);
    else if (needsParts && op >= OpGroupNonUniformIAdd && op <= OpGroupNonUniformBitwiseXor)
      replacement = combine(op, operands);
    rewritten.push_back(replacement
                            ? Instruction{OpCopyObject, {operands[0], operands[1], *replacement}}
                            : instruction);
    return replacement || !needsParts;
  }

  Words header;
  Packing packing;
  uint32_t parts;
  std::vector<Instruction> declarations, functions, rewritten;
  std::map<Id, BuiltIn> builtIns;
};

} // namespace

std::optional<Words> repack(std::span<const uint32_t> spirv, Packing packing) {
  return Repacker(spirv, packing).run();
}

Words localSizeOf(std::span<const uint32_t> spirv) {
  for (const auto &[op, operands] : parse(spirv))
    if (op == OpExecutionMode && operands[1] == ExecutionModeLocalSize)
      return {operands.begin() + 2, operands.end()};
  return {};
}

} // namespace vksmith::imitation
