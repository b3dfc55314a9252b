// What the runtime must know of a SPIR-V module to build a pipeline for it.
#pragma once

#include "runtime/Printing.h"
#include "target/Target.h"

namespace vksmith::runtime {

struct ShaderBuffer {
  uint32_t set = 0;
  uint32_t binding = 0;
  bool writable = true;
  /// A uniform block, and not a storage buffer.
  bool isUniform = false;
};

struct ShaderInfo {
  uint32_t spirvMinor = 0;
  FeatureSet features;
  std::vector<ShaderBuffer> buffers;
  /// Above one, some of `buffers` may be another entry point's.
  uint32_t entryPointCount = 0;
  bool hasPushConstants = false;
  /// Empty if specialization constants hold the size.
  std::optional<Dim3> workgroupSize;
  /// Empty for the device's usual one.
  std::optional<uint32_t> subgroupSize;
  /// In set 0.
  std::optional<uint32_t> printBinding, addressBinding;
  std::vector<PrintRecord> printSites;

  bool isPrintBuffer(const ShaderBuffer &buffer) const {
    return buffer.set == 0 && buffer.binding == printBinding;
  }
  bool isAddressTable(const ShaderBuffer &buffer) const {
    return buffer.set == 0 && buffer.binding == addressBinding;
  }
};

/// Safe on any words. It does not validate them.
Result<ShaderInfo> reflect(std::span<const uint32_t> spirv, std::string_view entryPoint);

} // namespace vksmith::runtime
