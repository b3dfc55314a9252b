// The speed of compiled kernels. Both modules run on one device and on the same buffers, between
// timestamps, so that only their code differs. Inputs are small integers, so all sums are exact.
#include "benchmarks/speed/Kernels.h"
#include "benchmarks/speed/Rows.h"
#include "runtime/Device.h"

#include <bit>
#include <functional>
#include <limits>
#include <numeric>
#include <random>

namespace vksmith::speed {
namespace {

using Floats = std::vector<float>;

constexpr uint32_t kBlockThreads = 256;

struct Workload {
  std::string name;
  std::array<uint64_t, 3> grid;
  /// The kernel's buffers are these, and then the output.
  std::vector<Floats> inputs;
  size_t outputSize;
  /// The push constants of each module.
  std::vector<uint32_t> ourParameters, glslParameters;
};

/// For a GPU, streams are as long as Vulkan's least limits allow, which is more than its cache.
uint32_t chooseSize(const Settings &settings, uint32_t small, uint32_t onCpu, uint32_t onGpu) {
  if (settings.isSmall)
    return small;
  return settings.device.kind == runtime::DeviceKind::Cpu ? onCpu : onGpu;
}

Floats smallIntegers(size_t count, unsigned seed) {
  std::minstd_rand random(seed);
  Floats values(count);
  for (float &value : values)
    value = static_cast<float>(static_cast<int>(random() % 16) - 8);
  return values;
}

Samples compare(const Settings &settings, const Workload &workload,
                const std::function<bool(const Floats &)> &isRight) {
  std::unique_ptr<runtime::Device> device =
      valueOf(runtime::Device::open({.selector = settings.selector, .timeLaunches = true}));
  auto copy = [&](void *to, const void *from, size_t bytes) {
    if (runtime::MaybeError error =
            device->copy(static_cast<std::byte *>(to), static_cast<const std::byte *>(from), bytes))
      throw std::runtime_error(error->message);
  };
  std::vector<runtime::BufferBinding> buffers;
  auto addBuffer = [&](size_t floats) {
    size_t bytes = floats * sizeof(float);
    buffers.push_back(
        {0, static_cast<uint32_t>(buffers.size()), valueOf(device->allocate(bytes)), bytes});
    return buffers.back();
  };
  for (const Floats &input : workload.inputs) {
    runtime::BufferBinding buffer = addBuffer(input.size());
    copy(buffer.data, input.data(), buffer.size);
  }
  runtime::BufferBinding output = addBuffer(workload.outputSize);

  auto timerOf = [&](const std::string &side, const Spirv &spirv,
                     std::span<const uint32_t> parameters) {
    runtime::Launch launch = {.spirv = spirv,
                              .entryPoint = "main",
                              .grid = workload.grid,
                              .buffers = buffers,
                              .pushConstants = std::as_bytes(parameters)};
    auto timer = [&device, launch] {
      std::optional<double> time = valueOf(device->launch(launch)).timing->shaderMicroseconds;
      require(time.has_value(), "the device has no timestamps");
      return *time;
    };
    Floats result(workload.outputSize, std::numeric_limits<float>::quiet_NaN());
    copy(output.data, result.data(), output.size);
    timer();
    copy(result.data(), output.data, output.size);
    require(isRight(result), side + " computed wrong values");
    return timer;
  };
  Spirv lowered = loweredKernel(workload.name, device->info().target);
  return interleave(settings, timerOf("vksmith", lowered, workload.ourParameters),
                    timerOf("the baseline", glslKernel(workload.name), workload.glslParameters));
}

/// A square matrix times a vector.
std::vector<double> product(const Floats &matrix, const std::vector<double> &vector) {
  std::vector<double> result;
  for (auto row = matrix.begin(); row != matrix.end(); row += std::ssize(vector))
    result.push_back(std::inner_product(vector.begin(), vector.end(), row, 0.0));
  return result;
}

} // namespace

Samples triadRow(const Settings &settings) {
  constexpr float kScale = 3;
  // Not whole blocks, so that the kernels' bounds checks matter.
  uint32_t size = chooseSize(settings, 1 << 10, 1 << 20, 65535 * kBlockThreads) - 3;
  auto scale = std::bit_cast<uint32_t>(kScale);
  Workload workload = {.name = "triad",
                       .grid = {(size + kBlockThreads - 1) / kBlockThreads, 1, 1},
                       .inputs = {smallIntegers(size, 1), smallIntegers(size, 2)},
                       .outputSize = size,
                       .ourParameters = {size, size, size, scale},
                       .glslParameters = {size, scale}};
  return compare(settings, workload, [&](const Floats &sums) {
    for (size_t i = 0; i < size; ++i)
      if (sums[i] != workload.inputs[0][i] + kScale * workload.inputs[1][i])
        return false;
    return true;
  });
}

Samples reductionRow(const Settings &settings) {
  constexpr uint32_t kElementsPerThread = 32;
  uint32_t size = chooseSize(settings, 1 << 14, 1 << 20, 1 << 25);
  uint32_t blocks = size / kElementsPerThread / kBlockThreads;
  Workload workload = {.name = "reduction",
                       .grid = {blocks, 1, 1},
                       .inputs = {smallIntegers(size, 1)},
                       .outputSize = blocks,
                       .ourParameters = {size, blocks},
                       .glslParameters = {size}};
  Floats expected(blocks);
  for (uint32_t start = 0; start < size; start += kBlockThreads) {
    const float *run = &workload.inputs[0][start];
    expected[start / kBlockThreads % blocks] += std::reduce(run, run + kBlockThreads);
  }
  return compare(settings, workload, [&](const Floats &sums) { return sums == expected; });
}

Samples matmulRow(const Settings &settings) {
  constexpr uint32_t kTile = 16;
  uint32_t size = chooseSize(settings, 32, 128, 2048);
  size_t elements = size_t{size} * size;
  Workload workload = {.name = "matmul",
                       .grid = {size / kTile, size / kTile, 1},
                       .inputs = {smallIntegers(elements, 1), smallIntegers(elements, 2)},
                       .outputSize = elements,
                       // Two sizes and a stride for each matrix.
                       .ourParameters = std::vector<uint32_t>(9, size),
                       .glslParameters = {size}};
  // Freivalds' check, since the host would take seconds over the whole product.
  std::vector<double> probe(size);
  std::ranges::generate(probe, [random = std::minstd_rand(3)]() mutable {
    return static_cast<double>(random() % 65536 + 1);
  });
  std::vector<double> expected = product(workload.inputs[0], product(workload.inputs[1], probe));
  return compare(settings, workload,
                 [&](const Floats &c) { return product(c, probe) == expected; });
}

} // namespace vksmith::speed
