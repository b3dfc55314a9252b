#include "conformance/reproducer/CProgram.h"

#include "runtime/Abi.h"
#include "support/Text.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

namespace vksmith::reproducer {
namespace {

using llvm::formatv;

constexpr llvm::StringLiteral kTemplate =
#include "CProgram.inc"
    ;

std::string quoted(llvm::StringRef text) {
  std::string escaped;
  llvm::raw_string_ostream(escaped).write_escaped(text);
  return '"' + replaced(escaped, "?", "\\?") + '"';
}

std::string literalOf(double number) {
  if (!std::isfinite(number))
    return std::isnan(number) ? "NAN" : number < 0 ? "-INFINITY" : "INFINITY";
  return formatv("{0}", llvm::format("%.17g", number));
}

/// One of zeros has one more word, since C has no empty array.
std::string arrayOf(llvm::StringRef name, std::span<const std::byte> bytes) {
  if (llvm::all_of(bytes, [](std::byte byte) { return byte == std::byte{0}; }))
    return formatv("static const uint32_t {0}[{1}];\n", name, bytes.size() / 4 + 1);
  return formatv("static const uint32_t {0}[] = {{\n{1}};\n", name, listNumbers(bytes, 4, 8, ","));
}

std::string describeBuffers(const DescribedLaunch &described) {
  std::string arrays, buffers, bindings;
  size_t count = described.buffers.size();
  for (const SharedBuffer &buffer : described.buffers) {
    arrays += arrayOf(buffer.name, buffer.bytes);
    buffers += formatv("  {{.contents = {0}, .size = sizeof {0}},\n", buffer.name);
  }
  for (const runtime::ShaderBuffer &slot : described.shader.buffers) {
    const runtime::BufferBinding *binding = described.find(slot.set, slot.binding);
    bool isTable = described.shader.isAddressTable(slot);
    auto [buffer, offset] = binding ? described.placeOf(*binding) : std::pair(count++, size_t{0});
    size_t size = binding   ? llvm::alignTo(std::max<size_t>(binding->size, 1), 4)
                  : isTable ? slot.binding * sizeof(uint64_t)
                            : abi::kPrintBufferWords * sizeof(uint32_t);
    if (!binding)
      buffers += formatv("  {{NULL, {0}},\n", size);
    bindings += formatv("  {{{0}, {1}, VK_DESCRIPTOR_TYPE_{2}_BUFFER, {3}, {4}, {5}, {6}},\n",
                        slot.set, slot.binding, slot.isUniform ? "UNIFORM" : "STORAGE", buffer,
                        offset, size, isTable);
  }
  return arrays + "static struct Buffer buffers[] = {\n" + buffers + "  {0}};\n" +
         "static const struct Binding bindings[] = {\n" + bindings + "  {0}};\n";
}

std::string describeExpectations(const DescribedLaunch &described,
                                 std::span<const Expectation> all) {
  std::string text = "static const struct Expectation expectations[] = {\n";
  for (const Expectation &each : all) {
    auto [buffer, offset] = described.placeOf(*described.find(each.set, each.binding));
    uint64_t bits = 0;
    std::memcpy(&bits, each.bytes.data(), std::min(each.bytes.size(), sizeof bits));
    text += formatv("  {{{0}, {1}, {2}, {3:x}, {4}, {5}, {6}},\n", buffer, offset + each.byteOffset,
                    each.bytes.size(), bits, each.permitted.has_value(),
                    literalOf(each.permitted ? each.permitted->low : 0),
                    literalOf(each.permitted ? each.permitted->high : 0));
  }
  return text + "  {0}};\n";
}

} // namespace

runtime::Result<std::string> writeCProgram(const runtime::Launch &launch,
                                           std::span<const Expectation> expectations,
                                           const runtime::DeviceInfo &device, bool runs) {
  runtime::Result<DescribedLaunch> described =
      DescribedLaunch::of(launch, expectations, device.target);
  if (!described)
    return described.error();
  std::string data =
      formatv("static const char device_name[] = {0}, entry_point[] = {1};\n"
              "static const uint32_t grid[] = {{{2:$[, ]}}, block[] = {{{3:$[, ]}};\n"
              "static const bool runs = {4}, full_subgroups = {5};\n"
              "static const uint32_t required_subgroup_size = {6};\n",
              quoted(device.name), quoted(launch.entryPoint),
              llvm::make_range(launch.grid.begin(), launch.grid.end()),
              llvm::make_range(launch.block.begin(), launch.block.end()), runs,
              described->requests.has(Feature::FullSubgroups),
              described->requests.has(Feature::FixedSubgroupSize) ? described->subgroupSize : 0);
  data += arrayOf("spirv", std::as_bytes(launch.spirv)) +
          arrayOf("push_constants", launch.pushConstants);
  data += describeBuffers(*described) + describeExpectations(*described, expectations);
  return replaced(kTemplate, "/* THE LAUNCH */\n", data);
}

} // namespace vksmith::reproducer
