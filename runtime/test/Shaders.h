// Small compute shaders for the runtime's tests, from SPIR-V assembly.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace vksmith::runtime::test {

/// The parts that vary in a module with the entry point "main". It has two arrays of words, %a at
/// set 0, binding 0 and %b at set 1, binding 2. The body may use the thread's global id %i, and
/// %aSlot and %bSlot, which point to element %i of each.
struct Shader {
  std::string capabilities = {};
  std::string modes = "OpExecutionMode %main LocalSize 1 1 1\n";
  std::string annotations = {};
  std::string declarations = {};
  std::string body = {};

  /// Fails the test if the module is not valid for Vulkan.
  std::vector<uint32_t> assemble() const;
};

/// b[i] += a[i], where a is read-only.
Shader accumulate();

} // namespace vksmith::runtime::test
