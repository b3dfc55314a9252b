#include "conformance/suite/Text.h"

#include "support/Debug.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <numeric>
#include <set>

namespace vksmith::suite {
namespace {

using llvm::StringRef;

/// Returns the element type's name.
StringRef takeShape(StringRef type, std::vector<size_t> &shape) {
  if (!type.contains('<'))
    return type;
  StringRef rest = type.split('<').second;
  for (size_t size = 0; !rest.consumeInteger(10, size); rest.consume_front("x"))
    shape.push_back(size);
  return rest.take_while(llvm::isAlnum);
}

std::string nested(llvm::ArrayRef<size_t> shape, llvm::function_ref<std::string()> next) {
  if (shape.empty())
    return next();
  std::vector<std::string> parts(shape.front());
  for (std::string &part : parts)
    part = nested(shape.drop_front(), next);
  return "[" + llvm::join(parts, ", ") + "]";
}

} // namespace

ElementType parseElementType(StringRef name) {
  std::optional<ElementType> type = elementTypeNamed(name);
  VKSMITH_ASSERT(type, "cases name only element types of the table");
  return *type;
}

Type::Type(StringRef text)
    : text(text), element(parseElementType(takeShape(text, shape))), isScalar(!text.contains('<')),
      isMemref(text.starts_with("memref")) {}

size_t Type::size() const {
  return std::accumulate(shape.begin(), shape.end(), size_t{1}, std::multiplies());
}

std::string Type::positionOf(size_t element) const {
  std::vector<std::string> indices;
  for (size_t size : llvm::reverse(shape)) {
    indices.insert(indices.begin(), std::to_string(element % size));
    element /= size;
  }
  return llvm::join(indices, ", ");
}

std::string Type::literal(const Numbers &numbers) const {
  size_t taken = 0;
  std::string list =
      nested(shape, [&] { return literalOf(numbers[taken++ % numbers.size()], element); });
  return isScalar ? list : "dense<" + list + ">";
}

std::string withConstants(StringRef code) {
  std::set<std::pair<char, uint64_t>> constants;
  for (StringRef use : llvm::drop_begin(llvm::split(code, '%'))) {
    StringRef name = use.take_while(llvm::isAlnum);
    if (uint64_t value = 0; (name.starts_with("c") || name.starts_with("k")) &&
                            llvm::to_integer(name.drop_front(), value, 10))
      constants.emplace(name.front(), value);
  }
  std::string definitions;
  for (auto [letter, value] : constants)
    definitions += llvm::formatv("%{0}{1} = arith.constant {1} : {2}\n", letter, value,
                                 letter == 'c' ? "index" : "i32");
  return definitions + code.str();
}

std::string indented(StringRef code) {
  std::string result;
  size_t depth = 0;
  for (StringRef line : llvm::split(code, '\n')) {
    line = line.trim();
    if (line.empty())
      continue;
    bool isOutdented = line.starts_with("}") || line.starts_with("^");
    result.append(2 * (depth - isOutdented), ' ').append(line).append("\n");
    depth += line.count('{') - line.count('}');
  }
  return result;
}

FeatureSet narrowTypeFeatures(bool ofArithmetic, bool ofStorage) {
  FeatureSet features;
  for (const ElementInfo &info : kElementTable) {
    if (ofArithmetic && info.arithmetic && info.width < 32)
      features.set(*info.arithmetic);
    if (ofStorage && info.storage)
      features.set(*info.storage);
  }
  return features;
}

std::string targetEnvWithout(FeatureSet withheld, unsigned subgroupSize) {
  // From SPIR-V 1.4 on, every entry point that stock MLIR writes is invalid.
  std::string text = "#spirv.target_env<#spirv.vce<v1.3,\n[Shader, ";
  narrowTypeFeatures(true, true).without(withheld).forEach([&](Feature feature) {
    text.append(spirvRequirementOf(feature).capability->name).append(", ");
  });
  return text +
         "Int64, Float64, Int64Atomics, SignedZeroInfNanPreserve, RoundingModeRTE, "
         "DenormPreserve,\n"
         "GroupNonUniformVote, GroupNonUniformArithmetic, GroupNonUniformBallot,\n"
         "GroupNonUniformShuffle, GroupNonUniformShuffleRelative, GroupNonUniformClustered],\n"
         "[SPV_KHR_storage_buffer_storage_class, SPV_KHR_8bit_storage, SPV_KHR_float_controls]>,\n"
         "#spirv.resource_limits<subgroup_size = " +
         std::to_string(subgroupSize) + ">>";
}

} // namespace vksmith::suite
