#include "runtime/Reflection.h"

#include "runtime/Abi.h"

#include <spirv/unified1/spirv.hpp>

#include <algorithm>
#include <bit>
#include <charconv>
#include <map>
#include <set>
#include <unordered_set>

namespace vksmith::runtime {
namespace {

using Words = std::span<const uint32_t>;
constexpr size_t kHeaderWords = 5;

std::string_view stringAt(Words words) {
  std::string_view text(reinterpret_cast<const char *>(words.data()), words.size_bytes());
  return text.substr(0, text.find('\0'));
}

FeatureSet featuresWith(uint32_t capability) {
  auto isIt = [&](std::optional<SpirvCapability> known) {
    return known && known->number == capability;
  };
  return FeatureSet::where([&](Feature feature) {
    const SpirvRequirement &requirement = spirvRequirementOf(feature);
    return isIt(requirement.capability) || isIt(requirement.impliedCapability);
  });
}

class Reflector {
public:
  explicit Reflector(std::string_view entryPoint) : entryPoint(entryPoint) {}

  MaybeError read(uint32_t opcode, Words operands) {
    if (opcode == spv::OpCapability && !operands.empty())
      return readCapability(operands[0]);
    isInFunction |= opcode == spv::OpFunction;
    if (isInFunction)
      readUses(opcode, operands);
    if (operands.size() < 2)
      return std::nullopt;
    if (opcode == spv::OpString)
      return readString(stringAt(operands.subspan(1)));
    info.entryPointCount += opcode == spv::OpEntryPoint;
    if (opcode == spv::OpEntryPoint && operands[0] == spv::ExecutionModelGLCompute &&
        stringAt(operands.subspan(2)) == entryPoint)
      entryId = operands[1];
    else if (opcode == spv::OpExecutionMode && operands[0] == entryId)
      readExecutionMode(operands[1], operands.subspan(2));
    else if (opcode == spv::OpDecorate)
      readDecoration(operands[0], operands[1], operands.size() > 2 ? operands[2] : 0);
    else if (opcode == spv::OpTypeArray || opcode == spv::OpTypeRuntimeArray)
      arrayTypes.insert(operands[0]);
    else if (opcode == spv::OpTypePointer && operands.size() > 2)
      pointees[operands[0]] = operands[2];
    else if (opcode == spv::OpVariable && operands.size() > 2)
      return readVariable(operands[0], operands[1], operands[2]);
    return std::nullopt;
  }

  Result<ShaderInfo> finish(uint32_t version) {
    if (!entryId)
      return Error{Error::Kind::BadInput, "the SPIR-V module has no compute entry point '" +
                                              std::string(entryPoint) + "'"};
    if (info.addressBinding && !info.features.has(Feature::BufferAddresses))
      return Error{Error::Kind::BadInput, "the module has an address table, and no addresses"};
    listBuffers();
    if (hasSizeBuiltin && hasSizeSpecIds)
      info.workgroupSize.reset();
    info.spirvMinor = (version >> 8) & 0xff;
    return std::move(info);
  }

private:
  MaybeError readCapability(uint32_t capability) {
    if (capability == spv::CapabilityShader || capability == spv::CapabilityMatrix)
      return std::nullopt;
    FeatureSet features = featuresWith(capability);
    if (features.empty())
      return Error{Error::Kind::Unsupported, "the module needs SPIR-V capability " +
                                                 std::to_string(capability) +
                                                 ", which the runtime does not enable"};
    // Float controls are per width, so the execution modes name the feature.
    features.forEach([&](Feature feature) {
      if (!spirvRequirementOf(feature).floatControl)
        info.features.set(feature);
    });
    return std::nullopt;
  }

  MaybeError readString(std::string_view text) {
    if (text.starts_with(abi::kPrintBindingTag)) {
      text.remove_prefix(abi::kPrintBindingTag.size());
      std::from_chars(text.data(), text.data() + text.size(), info.printBinding.emplace());
    } else if (text.starts_with(abi::kAddressBindingTag)) {
      text.remove_prefix(abi::kAddressBindingTag.size());
      std::from_chars(text.data(), text.data() + text.size(), info.addressBinding.emplace());
      if (info.addressBinding == 0U || info.addressBinding > abi::kMaxAddressBinding)
        return Error{Error::Kind::BadInput, "the address table's binding is out of range"};
    } else if (text.starts_with(abi::kPrintTag) || text.starts_with(abi::kAssertTag)) {
      Result<PrintRecord> site = parsePrintSite(text.substr(text.find(':') + 1));
      if (!site)
        return site.error();
      site->isFailedAssertion = text.starts_with(abi::kAssertTag);
      info.printSites.push_back(std::move(*site));
    } else if (text.starts_with(abi::kPlaceTag) && !info.printSites.empty()) {
      info.printSites.back().place = text.substr(abi::kPlaceTag.size());
    } else if (text.starts_with(abi::kSubgroupSizeTag)) {
      text.remove_prefix(abi::kSubgroupSizeTag.size());
      std::from_chars(text.data(), text.data() + text.size(), info.subgroupSize.emplace());
      if (!std::has_single_bit(*info.subgroupSize))
        return Error{Error::Kind::BadInput, "the subgroup size is no power of two"};
    }
    return std::nullopt;
  }

  void readExecutionMode(uint32_t mode, Words values) {
    if (mode == spv::ExecutionModeLocalSize && values.size() == 3)
      info.workgroupSize = {values[0], values[1], values[2]};
    if (mode == spv::ExecutionModeSubgroupUniformControlFlowKHR)
      info.features.set(Feature::SubgroupReconvergence);
    if (values.size() != 1)
      return;
    FeatureSet::all().forEach([&](Feature feature) {
      if (spirvRequirementOf(feature).floatControl == FloatControlMode{mode, values[0]})
        info.features.set(feature);
    });
  }

  void readDecoration(uint32_t id, uint32_t decoration, uint32_t value) {
    if (decoration == spv::DecorationDescriptorSet)
      decorated[id].set = value;
    else if (decoration == spv::DecorationBinding)
      decorated[id].binding = value;
    else if (decoration == spv::DecorationBufferBlock)
      bufferBlocks.insert(id);
    else if (decoration == spv::DecorationBuiltIn && value == spv::BuiltInWorkgroupSize)
      hasSizeBuiltin = true;
    else if (decoration == spv::DecorationSpecId && value < abi::kWorkgroupSizeSpecIds)
      hasSizeSpecIds = true;
  }

  MaybeError readVariable(uint32_t pointerType, uint32_t id, uint32_t storageClass) {
    if (storageClass == spv::StorageClassPushConstant)
      info.hasPushConstants = true;
    bool isBuffer =
        storageClass == spv::StorageClassStorageBuffer || storageClass == spv::StorageClassUniform;
    if (storageClass == spv::StorageClassUniformConstant ||
        (isBuffer && arrayTypes.contains(pointees[pointerType])))
      return Error{Error::Kind::Unsupported,
                   "the module has an image, a sampler or an array of descriptors, which the "
                   "runtime does not bind"};
    if (isBuffer) {
      variables.push_back(id);
      variableBehind[id] = id;
      // Before SPIR-V 1.3, a storage buffer has this class too.
      decorated[id].isUniform =
          storageClass == spv::StorageClassUniform && !bufferBlocks.contains(pointees[pointerType]);
    }
    return std::nullopt;
  }

  /// Any use of a pointer but a load may write. A literal that looks like its id errs on that side.
  void readUses(uint32_t opcode, Words operands) {
    bool isChain = opcode == spv::OpAccessChain || opcode == spv::OpInBoundsAccessChain;
    auto base =
        isChain && operands.size() > 2 ? variableBehind.find(operands[2]) : variableBehind.end();
    if (base != variableBehind.end())
      variableBehind[operands[1]] = base->second;
    else if (opcode != spv::OpLoad)
      otherwiseUsed.insert(operands.begin(), operands.end());
  }

  void listBuffers() {
    std::set<uint32_t> written;
    for (auto [pointer, variable] : variableBehind)
      if (otherwiseUsed.contains(pointer))
        written.insert(variable);
    for (uint32_t id : variables) {
      // Variables of several types may share one binding.
      ShaderBuffer buffer = decorated[id];
      buffer.writable = !buffer.isUniform && (written.contains(id) || info.addressBinding);
      auto twin = std::ranges::find_if(info.buffers, [&](const ShaderBuffer &other) {
        return other.set == buffer.set && other.binding == buffer.binding;
      });
      if (twin == info.buffers.end())
        info.buffers.push_back(buffer);
      else
        twin->writable |= buffer.writable;
    }
  }

  std::string_view entryPoint;
  std::optional<uint32_t> entryId;
  std::map<uint32_t, ShaderBuffer> decorated;
  bool hasSizeBuiltin = false, hasSizeSpecIds = false;
  bool isInFunction = false;
  std::vector<uint32_t> variables;
  std::map<uint32_t, uint32_t> variableBehind, pointees;
  std::set<uint32_t> bufferBlocks, arrayTypes;
  std::unordered_set<uint32_t> otherwiseUsed;
  ShaderInfo info;
};

} // namespace

Result<ShaderInfo> reflect(Words spirv, std::string_view entryPoint) {
  if (spirv.size() < kHeaderWords || spirv[0] != spv::MagicNumber)
    return Error{Error::Kind::BadInput, "the shader is not a SPIR-V module"};
  Reflector reflector(entryPoint);
  for (Words rest = spirv.subspan(kHeaderWords); !rest.empty();) {
    size_t length = rest[0] >> spv::WordCountShift;
    if (length == 0 || length > rest.size())
      return Error{Error::Kind::BadInput, "the SPIR-V module is cut short at word " +
                                              std::to_string(spirv.size() - rest.size())};
    if (MaybeError error = reflector.read(rest[0] & spv::OpCodeMask, rest.subspan(1, length - 1)))
      return *error;
    rest = rest.subspan(length);
  }
  return reflector.finish(spirv[1]);
}

} // namespace vksmith::runtime
