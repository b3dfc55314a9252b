#include "conformance/reproducer/Launch.h"

#include "target/Subgroups.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cstring>

namespace vksmith::reproducer {
namespace {

using llvm::formatv;
using runtime::BufferBinding;
using runtime::Error;
using Bytes = std::span<const std::byte>;

std::vector<SharedBuffer> shareBuffers(std::vector<BufferBinding> bindings) {
  std::ranges::sort(bindings, {}, [](const BufferBinding &binding) {
    return std::tuple(binding.data, binding.set, binding.binding);
  });
  std::vector<SharedBuffer> buffers;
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
  std::ranges::sort(buffers, {}, &SharedBuffer::name);
  return buffers;
}

FeatureSet subgroupRequests(const runtime::Launch &launch, const runtime::ShaderInfo &shader,
                            const Target &device) {
  FeatureSet requests;
  if (!usesSubgroups(shader.features))
    return requests;
  uint64_t width = shader.workgroupSize ? shader.workgroupSize->front() : launch.block[0];
  Target asked = device;
  asked.subgroupSize = shader.subgroupSize.value_or(device.subgroupSize);
  requests.set(Feature::FullSubgroups, hasFullSubgroups(asked, width));
  // A device is given SPIR-V 1.6 as its own version only if it has just one size.
  requests.set(Feature::FixedSubgroupSize,
               shader.subgroupSize || (shader.spirvMinor >= 6 && device.spirvMinor < 6));
  return requests;
}

} // namespace

runtime::Result<DescribedLaunch> DescribedLaunch::of(const runtime::Launch &launch,
                                                     std::span<const Expectation> expectations,
                                                     const Target &device) {
  runtime::Result<runtime::ShaderInfo> shader = runtime::reflect(launch.spirv, launch.entryPoint);
  if (!shader)
    return shader.error();
  DescribedLaunch described{launch, *shader, shareBuffers(launch.buffers),
                            subgroupRequests(launch, *shader, device),
                            shader->subgroupSize.value_or(device.subgroupSize)};
  for (const Expectation &expectation : expectations) {
    const BufferBinding *binding = described.find(expectation.set, expectation.binding);
    if (!binding || expectation.bytes.empty() || expectation.byteOffset > binding->size ||
        expectation.bytes.size() > binding->size - expectation.byteOffset)
      return Error{Error::Kind::BadInput,
                   formatv("an expectation lies outside binding {0}", expectation.binding)};
  }
  for (const runtime::ShaderBuffer &slot : shader->buffers)
    if (!shader->isPrintBuffer(slot) && !shader->isAddressTable(slot) &&
        !described.find(slot.set, slot.binding))
      return Error{Error::Kind::BadInput, formatv("binding {0} has no buffer", slot.binding)};
  return described;
}

const BufferBinding *DescribedLaunch::find(uint32_t set, uint32_t binding) const {
  const auto found = llvm::find_if(launch.buffers, [&](const BufferBinding &buffer) {
    return buffer.set == set && buffer.binding == binding;
  });
  return found == launch.buffers.end() ? nullptr : &*found;
}

std::pair<size_t, size_t> DescribedLaunch::placeOf(const BufferBinding &binding) const {
  const auto found =
      llvm::find_if(buffers, [&](const SharedBuffer &each) { return each.holds(binding); });
  return {found - buffers.begin(), binding.data - found->bytes.data()};
}

std::string listNumbers(Bytes bytes, size_t size, size_t perLine, const char *after) {
  std::string text;
  for (size_t at = 0; at < bytes.size(); at += size) {
    uint32_t number = 0;
    std::memcpy(&number, &bytes[at], std::min(size, bytes.size() - at));
    text +=
        formatv("{0}{1:x}{2}", at != 0 && at / size % perLine == 0 ? "\n " : " ", number, after);
  }
  return text;
}

} // namespace vksmith::reproducer
