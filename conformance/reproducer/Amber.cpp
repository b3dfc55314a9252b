#include "conformance/reproducer/Amber.h"

#include "conformance/spirv/Disassembly.h"
#include "runtime/Abi.h"
#include "support/FloatSemantics.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>
#include <numeric>

namespace vksmith::reproducer {
namespace {

using llvm::formatv;
using runtime::BufferBinding;
using runtime::Error;
using Bytes = std::span<const std::byte>;
constexpr size_t kWord = sizeof(uint32_t);

struct Requirement {
  Feature feature;
  const char *line;
  const char *extension = nullptr;
};

// Amber never asks a device for its float controls, and so refuses a script that names one.
#define FLOAT_CONTROL(feature, property, width)                                                    \
  {Feature::feature##width, "# Needs " property "Float" #width ".", "VK_KHR_shader_float_controls"}
#define FLOAT_CONTROLS(feature, property)                                                          \
  FLOAT_CONTROL(feature, property, 16), FLOAT_CONTROL(feature, property, 32),                      \
      FLOAT_CONTROL(feature, property, 64)
constexpr Requirement kRequirements[] = {
    {Feature::Int8, "DEVICE_FEATURE Float16Int8Features.shaderInt8", "VK_KHR_shader_float16_int8"},
    {Feature::Int16, "DEVICE_FEATURE shaderInt16"},
    {Feature::Int64, "DEVICE_FEATURE shaderInt64"},
    {Feature::Float16, "DEVICE_FEATURE Float16Int8Features.shaderFloat16",
     "VK_KHR_shader_float16_int8"},
    {Feature::Float64, "DEVICE_FEATURE shaderFloat64"},
    {Feature::Storage8, "DEVICE_FEATURE Storage8BitFeatures.storageBuffer8BitAccess",
     "VK_KHR_8bit_storage"},
    {Feature::Storage16, "DEVICE_FEATURE Storage16BitFeatures.storageBuffer16BitAccess",
     "VK_KHR_16bit_storage"},
    {Feature::Int64Atomics, "# Needs shaderBufferInt64Atomics and shaderSharedInt64Atomics too.",
     "VK_KHR_shader_atomic_int64"},
    {Feature::VariablePointers,
     "DEVICE_FEATURE VariablePointerFeatures.variablePointers\n"
     "DEVICE_FEATURE VariablePointerFeatures.variablePointersStorageBuffer",
     "VK_KHR_variable_pointers"},
    {Feature::SubgroupBasic, "DEVICE_FEATURE SubgroupSupportedOperations.basic"},
    {Feature::SubgroupVote, "DEVICE_FEATURE SubgroupSupportedOperations.vote"},
    {Feature::SubgroupArithmetic, "DEVICE_FEATURE SubgroupSupportedOperations.arithmetic"},
    {Feature::SubgroupBallot, "DEVICE_FEATURE SubgroupSupportedOperations.ballot"},
    {Feature::SubgroupShuffle, "DEVICE_FEATURE SubgroupSupportedOperations.shuffle"},
    {Feature::SubgroupShuffleRelative,
     "DEVICE_FEATURE SubgroupSupportedOperations.shuffleRelative"},
    {Feature::SubgroupClustered, "DEVICE_FEATURE SubgroupSupportedOperations.clustered"},
    {Feature::SubgroupExtendedTypes,
     "DEVICE_FEATURE ShaderSubgroupExtendedTypesFeatures.shaderSubgroupExtendedTypes",
     "VK_KHR_shader_subgroup_extended_types"},
    FLOAT_CONTROLS(PreserveSpecials, "shaderSignedZeroInfNanPreserve"),
    FLOAT_CONTROLS(RoundToNearest, "shaderRoundingModeRTE"),
    FLOAT_CONTROLS(PreserveDenormals, "shaderDenormPreserve"),
    {Feature::FullSubgroups, "DEVICE_FEATURE SubgroupSizeControl.computeFullSubgroups",
     "VK_EXT_subgroup_size_control"},
    {Feature::FixedSubgroupSize, "DEVICE_FEATURE SubgroupSizeControl.subgroupSizeControl",
     "VK_EXT_subgroup_size_control"},
    {Feature::SubgroupReconvergence, "# Needs shaderSubgroupUniformControlFlow too.",
     "VK_KHR_shader_subgroup_uniform_control_flow"},
    {Feature::SubgroupQuad, "DEVICE_FEATURE SubgroupSupportedOperations.quad"},
    {Feature::MemoryModel,
     "DEVICE_FEATURE VulkanMemoryModelFeatures.vulkanMemoryModel\n"
     "DEVICE_FEATURE VulkanMemoryModelFeatures.vulkanMemoryModelDeviceScope",
     "VK_KHR_vulkan_memory_model"},
    {Feature::FloatAtomicAdd, "# Needs shaderBufferFloat32AtomicAdd too.",
     "VK_EXT_shader_atomic_float"},
    {Feature::FloatAtomicMinMax, "# Needs shaderBufferFloat32AtomicMinMax too.",
     "VK_EXT_shader_atomic_float2"},
    {Feature::PackedDotProduct, "# Needs shaderIntegerDotProduct too.",
     "VK_KHR_shader_integer_dot_product"},
    {Feature::FloatControls2, "DEVICE_FEATURE FloatControls2Features.shaderFloatControls2",
     "VK_KHR_shader_float_controls2"},
    {Feature::CooperativeMatrix, "DEVICE_FEATURE CooperativeMatrixFeaturesKHR.cooperativeMatrix",
     "VK_KHR_cooperative_matrix"},
};
#undef FLOAT_CONTROLS
#undef FLOAT_CONTROL

std::string requirementLines(FeatureSet features) {
  // No capability announces a subgroup op on these types.
  const FeatureSet extendedTypes = {Feature::Int8, Feature::Int16, Feature::Int64,
                                    Feature::Float16};
  if (features.has(Feature::SubgroupBasic) && features.hasAny(extendedTypes))
    features.set(Feature::SubgroupExtendedTypes);
  std::string text;
  llvm::SetVector<llvm::StringRef> extensions;
  extensions.insert("VK_KHR_storage_buffer_storage_class");
  for (const Requirement &requirement : kRequirements) {
    if (!features.has(requirement.feature))
      continue;
    text += formatv("{0}\n", requirement.line);
    if (requirement.extension)
      extensions.insert(requirement.extension);
  }
  for (llvm::StringRef extension : extensions)
    text += formatv("DEVICE_EXTENSION {0}\n", extension);
  return text;
}

std::string shaderLines(std::span<const uint32_t> spirv, uint32_t spirvMinor) {
  // Amber stops at the first END, even within a name or a string. Both are parted by a backslash
  // in a string, which the assembler drops, and by an underscore in a name.
  std::string text;
  bool isInString = false, isEscaped = false;
  for (char letter : spirv_eval::disassemble(spirv)) {
    if (letter == 'D' && text.ends_with("EN"))
      text += isInString ? '\\' : '_';
    text += letter;
    isInString ^= letter == '"' && !isEscaped;
    isEscaped = letter == '\\' && !isEscaped;
  }
  return formatv("\nSHADER compute shader SPIRV-ASM TARGET_ENV spv1.{0}\n{1}END\n\n", spirvMinor,
                 text);
}

std::string declaration(llvm::StringRef name, Bytes bytes, size_t elementSize = kWord) {
  std::vector<std::byte> padded(bytes.begin(), bytes.end());
  padded.resize(llvm::alignTo(std::max<size_t>(bytes.size(), 1), kWord));
  const std::string head = formatv("BUFFER {0} DATA_TYPE uint{1}", name, elementSize * 8);
  if (llvm::all_of(padded, [](std::byte byte) { return byte == std::byte{0}; }))
    return formatv("{0} SIZE {1} FILL 0\n", head, padded.size() / elementSize);
  return formatv("{0} DATA\n{1}\nEND\n", head, listNumbers(padded, elementSize, 8));
}

/// Buffers hold integers, whose order is that of floats of one sign. `shift` leaves the top
/// element.
std::string comparisonFor(const Expectation::Float &permitted, size_t size, size_t shift) {
  auto bitsOf = [&](double number) {
    llvm::APFloat value(number);
    bool isRounded = false;
    value.convert(semanticsOf(formatOf(*elementTypeNamed("f" + std::to_string(8 * size)))),
                  llvm::APFloat::rmNearestTiesToEven, &isRounded);
    return value.bitcastToAPInt().getZExtValue() >> shift;
  };
  if (!(permitted.low > 0 || permitted.high < 0))
    return formatv("NE {0:x}", permitted.wrongBits >> shift);
  uint64_t low = bitsOf(permitted.low), high = bitsOf(permitted.high);
  uint64_t reach = (std::max(low, high) - std::min(low, high) + 1) / 2;
  return formatv("{0}EQ {1:x}", reach == 0 ? "" : "TOLERANCE " + std::to_string(reach) + " ",
                 std::min(low, high) + reach);
}

class ScriptWriter : DescribedLaunch {
public:
  explicit ScriptWriter(const DescribedLaunch &described)
      : DescribedLaunch(described), elementSizes(buffers.size(), kWord) {}

  std::string write(std::span<const Expectation> expectations) {
    // EXPECT compares whole elements.
    for (const Expectation &expectation : expectations) {
      auto [buffer, offset] = placeOf(*find(expectation.set, expectation.binding));
      size_t &size = elementSizes[buffer];
      size = std::gcd(size, std::gcd(offset + expectation.byteOffset, expectation.bytes.size()));
    }
    std::string text = formatv("#!amber\n# amber {0} FILE\n", amberFlagsFor(launch.spirv));
    text +=
        requirementLines(shader.features | requests) + shaderLines(launch.spirv, shader.spirvMinor);
    text += bufferLines() + pipelineLines();
    text +=
        formatv("\nRUN pipeline {0} {1} {2}\n\n", launch.grid[0], launch.grid[1], launch.grid[2]);
    for (const Expectation &expectation : expectations)
      text += expectLine(expectation);
    return text;
  }

private:
  std::string bufferLines() const {
    std::string text;
    for (auto [buffer, elementSize] : llvm::zip(buffers, elementSizes))
      text += declaration(buffer.name, buffer.bytes, elementSize);
    if (shader.hasPushConstants)
      text += declaration("push_constants", launch.pushConstants);
    if (shader.printBinding)
      text += formatv("BUFFER prints DATA_TYPE uint32 SIZE {0} FILL 0\n", abi::kPrintBufferWords);
    return text;
  }

  std::string bindLine(const runtime::ShaderBuffer &slot) const {
    const std::string where =
        formatv("AS {0} DESCRIPTOR_SET {1} BINDING {2}", slot.isUniform ? "uniform" : "storage",
                slot.set, slot.binding);
    if (shader.isPrintBuffer(slot))
      return "  BIND BUFFER prints " + where + "\n";
    const BufferBinding &binding = *find(slot.set, slot.binding);
    auto [buffer, offset] = placeOf(binding);
    std::string text = formatv("  BIND BUFFER {0} {1}", buffers[buffer].name, where);
    if (binding.size != 0 && binding.size != buffers[buffer].bytes.size())
      text += formatv(" DESCRIPTOR_OFFSET {0} DESCRIPTOR_RANGE {1}", offset,
                      llvm::alignTo(binding.size, kWord));
    return text + "\n";
  }

  std::string subgroupLines() const {
    if (requests.empty())
      return "";
    std::string text = "  SUBGROUP shader\n";
    if (requests.has(Feature::FullSubgroups))
      text += "    FULLY_POPULATED on\n";
    if (requests.has(Feature::FixedSubgroupSize))
      text += formatv("    REQUIRED_SIZE {0}\n", subgroupSize);
    return text + "  END\n";
  }

  std::string pipelineLines() const {
    std::string text =
        formatv("\nPIPELINE compute pipeline\n  ATTACH shader ENTRY_POINT {0}", launch.entryPoint);
    if (!shader.workgroupSize)
      for (auto [id, size] : llvm::enumerate(launch.block))
        text += formatv(" SPECIALIZE {0} AS uint32 {1}", id, size);
    text += "\n" + subgroupLines();
    for (const runtime::ShaderBuffer &slot : shader.buffers)
      text += bindLine(slot);
    if (shader.hasPushConstants)
      text += "  BIND BUFFER push_constants AS push_constant\n";
    return text + "END\n";
  }

  std::string expectLine(const Expectation &expectation) const {
    auto [buffer, offset] = placeOf(*find(expectation.set, expectation.binding));
    size_t size = expectation.bytes.size(), below = size - elementSizes[buffer];
    offset += expectation.byteOffset;
    if (!expectation.permitted)
      return formatv("EXPECT {0} IDX {1} EQ{2}\n", buffers[buffer].name, offset,
                     listNumbers(expectation.bytes, elementSizes[buffer], size));
    return formatv("# The bits of a float from {0} to {1}.\nEXPECT {2} IDX {3} {4}\n",
                   llvm::format("%.17g", expectation.permitted->low),
                   llvm::format("%.17g", expectation.permitted->high), buffers[buffer].name,
                   offset + below, comparisonFor(*expectation.permitted, size, 8 * below));
  }

  std::vector<size_t> elementSizes;
};

} // namespace

std::string amberFlagsFor(std::span<const uint32_t> spirv) {
  // The first Vulkan that takes each SPIR-V.
  constexpr unsigned kVulkanMinors[] = {0, 1, 1, 1, 2, 2, 3};
  const unsigned minor = std::min(spirv[1] >> 8 & 0xff, 6U);
  return formatv("-d -v 1.{0} -t spv1.{1}", kVulkanMinors[minor], minor);
}

runtime::Result<std::string> writeAmberScript(const runtime::Launch &launch,
                                              std::span<const Expectation> expectations,
                                              const Target &device) {
  runtime::Result<DescribedLaunch> described = DescribedLaunch::of(launch, expectations, device);
  if (!described)
    return described.error();
  if (described->shader.addressBinding)
    return Error{Error::Kind::Unsupported, "Amber cannot pass the addresses of buffers"};
  return ScriptWriter(*described).write(expectations);
}

} // namespace vksmith::reproducer
