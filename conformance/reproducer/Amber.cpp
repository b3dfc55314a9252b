#include "conformance/reproducer/Amber.h"

#include "conformance/spirv/Disassembly.h"
#include "runtime/Abi.h"
#include "runtime/Reflection.h"
#include "target/Subgroups.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>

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

#define FLOAT_CONTROL(feature, property, width)                                                    \
  {Feature::feature##width, "DEVICE_PROPERTY FloatControlsProperties." property "Float" #width,    \
   "VK_KHR_shader_float_controls"}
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

/// Little-endian numbers of `size` bytes, the last one filled up with zeros.
std::string numbers(Bytes bytes, size_t size, size_t perLine) {
  std::string text;
  for (size_t at = 0; at < bytes.size(); at += size) {
    uint32_t number = 0;
    std::memcpy(&number, &bytes[at], std::min(size, bytes.size() - at));
    text += formatv("{0}{1:x}", at != 0 && at / size % perLine == 0 ? "\n " : " ", number);
  }
  return text;
}

/// Host memory that one or more bindings share.
struct Buffer {
  std::string name;
  Bytes bytes;
  /// EXPECT compares whole elements, so a buffer with an expectation within a word has bytes.
  size_t elementSize = kWord;

  bool holds(const BufferBinding &binding) const {
    return binding.data >= bytes.data() &&
           binding.data + binding.size <= bytes.data() + bytes.size();
  }
  std::string declaration() const {
    std::vector<std::byte> padded(bytes.begin(), bytes.end());
    padded.resize(llvm::alignTo(std::max<size_t>(bytes.size(), 1), kWord));
    const std::string head = formatv("BUFFER {0} DATA_TYPE uint{1}", name, elementSize * 8);
    if (llvm::all_of(padded, [](std::byte byte) { return byte == std::byte{0}; }))
      return formatv("{0} SIZE {1} FILL 0\n", head, padded.size() / elementSize);
    return formatv("{0} DATA\n{1}\nEND\n", head, numbers(padded, elementSize, 8));
  }
};

std::vector<Buffer> shareBuffers(std::vector<BufferBinding> bindings) {
  std::ranges::sort(bindings, {}, [](const BufferBinding &binding) {
    return std::tuple(binding.data, binding.set, binding.binding);
  });
  std::vector<Buffer> buffers;
  for (const BufferBinding &binding : bindings) {
    Bytes *last = buffers.empty() ? nullptr : &buffers.back().bytes;
    if (last && binding.data < last->data() + last->size())
      *last = {last->data(),
               std::max<size_t>(last->size(), binding.data + binding.size - last->data())};
    else
      buffers.push_back(
          {formatv("buffer_{0}_{1}", binding.set, binding.binding), {binding.data, binding.size}});
  }
  // Addresses differ from run to run, and the script should not.
  std::ranges::sort(buffers, {}, &Buffer::name);
  return buffers;
}

/// What a pipeline must ask for, to get the subgroups under which the launch was judged.
FeatureSet subgroupRequests(const runtime::Launch &launch, const runtime::ShaderInfo &shader,
                            const Target &device) {
  FeatureSet requests;
  if (!usesSubgroups(shader.features))
    return requests;
  uint64_t width = shader.workgroupSize ? shader.workgroupSize->front() : launch.block[0];
  requests.set(Feature::FullSubgroups, hasFullSubgroups(device, width));
  // A device is given SPIR-V 1.6 as its own version only if it has just one size.
  requests.set(Feature::FixedSubgroupSize, shader.spirvMinor >= 6 && device.spirvMinor < 6);
  return requests;
}

class ScriptWriter {
public:
  ScriptWriter(const runtime::Launch &launch, const runtime::ShaderInfo &shader,
               const Target &device)
      : launch(launch), shader(shader), buffers(shareBuffers(launch.buffers)),
        requests(subgroupRequests(launch, shader, device)), subgroupSize(device.subgroupSize) {}

  runtime::Result<std::string> write(std::span<const Expectation> expectations) {
    for (const Expectation &expectation : expectations) {
      const BufferBinding *binding = find(expectation.set, expectation.binding);
      if (!binding || expectation.bytes.empty() || expectation.byteOffset > binding->size ||
          expectation.bytes.size() > binding->size - expectation.byteOffset)
        return Error{Error::Kind::BadInput,
                     formatv("an expectation lies outside binding {0}", expectation.binding)};
      if ((offsetOf(*binding) + expectation.byteOffset) % kWord || expectation.bytes.size() % kWord)
        bufferOf(*binding).elementSize = 1;
    }
    for (const runtime::ShaderBuffer &slot : shader.buffers)
      if (!shader.isPrintBuffer(slot) && !find(slot.set, slot.binding))
        return Error{Error::Kind::BadInput, formatv("binding {0} has no buffer", slot.binding)};

    // The first Vulkan that takes each SPIR-V.
    constexpr unsigned kVulkanMinors[] = {0, 1, 1, 1, 2, 2, 3};
    const unsigned vulkanMinor = kVulkanMinors[std::min(shader.spirvMinor, 6U)];
    std::string text =
        formatv("#!amber\n# amber -v 1.{0} -t spv1.{1} FILE\n", vulkanMinor, shader.spirvMinor);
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
  const BufferBinding *find(uint32_t set, uint32_t index) const {
    const auto found = llvm::find_if(launch.buffers, [&](const BufferBinding &binding) {
      return binding.set == set && binding.binding == index;
    });
    return found == launch.buffers.end() ? nullptr : &*found;
  }
  Buffer &bufferOf(const BufferBinding &binding) {
    return *llvm::find_if(buffers, [&](const Buffer &buffer) { return buffer.holds(binding); });
  }
  size_t offsetOf(const BufferBinding &binding) {
    return binding.data - bufferOf(binding).bytes.data();
  }

  std::string bufferLines() const {
    std::string text;
    for (const Buffer &buffer : buffers)
      text += buffer.declaration();
    if (shader.hasPushConstants)
      text += Buffer{"push_constants", launch.pushConstants}.declaration();
    if (shader.printBinding)
      text += formatv("BUFFER prints DATA_TYPE uint32 SIZE {0} FILL 0\n", abi::kPrintBufferWords);
    return text;
  }

  std::string bindLine(const runtime::ShaderBuffer &slot) {
    const BufferBinding *binding =
        shader.isPrintBuffer(slot) ? nullptr : find(slot.set, slot.binding);
    std::string text = formatv("  BIND BUFFER {0} AS {3} DESCRIPTOR_SET {1} BINDING {2}",
                               binding ? bufferOf(*binding).name : "prints", slot.set, slot.binding,
                               slot.isUniform ? "uniform" : "storage");
    if (binding && binding->size != 0 && binding->size != bufferOf(*binding).bytes.size())
      text += formatv(" DESCRIPTOR_OFFSET {0} DESCRIPTOR_RANGE {1}", offsetOf(*binding),
                      llvm::alignTo(binding->size, kWord));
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

  std::string pipelineLines() {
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

  std::string expectLine(const Expectation &expectation) {
    const BufferBinding &binding = *find(expectation.set, expectation.binding);
    const Buffer &buffer = bufferOf(binding);
    return formatv("EXPECT {0} IDX {1} EQ{2}\n", buffer.name,
                   offsetOf(binding) + expectation.byteOffset,
                   numbers(expectation.bytes, buffer.elementSize, expectation.bytes.size()));
  }

  const runtime::Launch &launch;
  const runtime::ShaderInfo &shader;
  std::vector<Buffer> buffers;
  FeatureSet requests;
  uint32_t subgroupSize;
};

} // namespace

runtime::Result<std::string> writeAmberScript(const runtime::Launch &launch,
                                              std::span<const Expectation> expectations,
                                              const Target &device) {
  runtime::Result<runtime::ShaderInfo> shader = runtime::reflect(launch.spirv, launch.entryPoint);
  if (!shader)
    return shader.error();
  return ScriptWriter(launch, *shader, device).write(expectations);
}

} // namespace vksmith::reproducer
