// The speed of compiled kernels. Both modules run on one device and on the same buffers, between
// timestamps, so that only their code differs. Inputs are small integers, so all sums are exact.
#include "benchmarks/speed/Kernels.h"
#include "benchmarks/speed/Rows.h"
#include "runtime/Device.h"
#include "support/Text.h"

#include <bit>
#include <functional>
#include <limits>
#include <map>
#include <numeric>
#include <random>

namespace vksmith::speed {
namespace {

using Floats = std::vector<float>;

constexpr uint32_t kBlockThreads = 256;

/// One side of a comparison.
struct Side {
  Spirv spirv;
  std::array<uint64_t, 3> grid;
  /// Its push constants.
  std::vector<uint32_t> parameters = {};
  /// It takes the inputs as f16.
  bool takesHalves = false;
};

struct Workload {
  /// The kernel's buffers are these, and then the output.
  std::vector<Floats> inputs;
  size_t outputSize;
  std::function<bool(const Floats &)> isRight;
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

Samples compare(const Settings &settings, const Workload &workload, const Side &ours,
                const Side &baseline) {
  std::unique_ptr<runtime::Device> device =
      valueOf(runtime::Device::open({.selector = settings.selector, .timeLaunches = true}));
  auto copy = [&](void *to, const void *from, size_t bytes) {
    if (runtime::MaybeError error =
            device->copy(static_cast<std::byte *>(to), static_cast<const std::byte *>(from), bytes))
      throw std::runtime_error(error->message);
  };
  size_t outputBytes = workload.outputSize * sizeof(float);
  runtime::BufferBinding output = {0, static_cast<uint32_t>(workload.inputs.size()),
                                   valueOf(device->allocate(outputBytes)), outputBytes};
  std::map<bool, std::vector<runtime::BufferBinding>> buffersByType;
  auto buffersFor = [&](bool takesHalves) -> const std::vector<runtime::BufferBinding> & {
    std::vector<runtime::BufferBinding> &buffers = buffersByType[takesHalves];
    if (!buffers.empty())
      return buffers;
    for (const Floats &input : workload.inputs) {
      std::vector<_Float16> halves(input.begin(), takesHalves ? input.end() : input.begin());
      auto bytes = takesHalves ? std::as_bytes(std::span(halves)) : std::as_bytes(std::span(input));
      buffers.push_back({0, static_cast<uint32_t>(buffers.size()),
                         valueOf(device->allocate(bytes.size())), bytes.size()});
      copy(buffers.back().data, bytes.data(), bytes.size());
    }
    buffers.push_back(output);
    return buffers;
  };

  auto timerOf = [&](const std::string &name, const Side &side) {
    runtime::Launch launch = {.spirv = side.spirv,
                              .entryPoint = "main",
                              .grid = side.grid,
                              .buffers = buffersFor(side.takesHalves),
                              .pushConstants = std::as_bytes(std::span(side.parameters))};
    auto timer = [&device, launch] {
      std::optional<double> time = valueOf(device->launch(launch)).timing->shaderMicroseconds;
      require(time.has_value(), "the device has no timestamps");
      return *time;
    };
    Floats result(workload.outputSize, std::numeric_limits<float>::quiet_NaN());
    copy(output.data, result.data(), output.size);
    timer();
    copy(result.data(), output.data, output.size);
    require(workload.isRight(result), name + " computed wrong values");
    return timer;
  };
  return interleave(settings, timerOf("vksmith", ours), timerOf("the baseline", baseline));
}

Spirv lowered(const Settings &settings, const std::string &name) {
  return loweredKernel(programText(name), settings.device);
}

/// A square matrix times a vector.
std::vector<double> product(const Floats &matrix, const std::vector<double> &vector) {
  std::vector<double> result;
  for (auto row = matrix.begin(); row != matrix.end(); row += std::ssize(vector))
    result.push_back(std::inner_product(vector.begin(), vector.end(), row, 0.0));
  return result;
}

Workload matmulOf(uint32_t size) {
  size_t elements = size_t{size} * size;
  Floats a = smallIntegers(elements, 1), b = smallIntegers(elements, 2);
  // Freivalds' check, since the host would take seconds over the whole product.
  std::vector<double> probe(size);
  std::ranges::generate(probe, [random = std::minstd_rand(3)]() mutable {
    return static_cast<double>(random() % 65536 + 1);
  });
  return {{a, b}, elements, [probe, expected = product(a, product(b, probe))](const Floats &c) {
            return product(c, probe) == expected;
          }};
}

Side tiledMatmul(const Settings &settings, uint32_t size) {
  // Two sizes and a stride for each matrix.
  return {lowered(settings, "matmul"), {size / 16, size / 16, 1}, std::vector<uint32_t>(9, size)};
}

/// The size that mma.mlir and mma.comp are written for.
constexpr uint32_t kMmaSize = 2048;

Side mmaMatmul(const Settings &settings, uint32_t size) {
  return {.spirv = loweredKernel(
              replaced(programText("mma"), std::to_string(kMmaSize), std::to_string(size)),
              settings.device),
          .grid = {size / 32, size / 32, 1},
          .takesHalves = true};
}

} // namespace

Samples triadRow(const Settings &settings) {
  constexpr float kScale = 3;
  // Not whole blocks, so that the kernels' bounds checks matter.
  uint32_t size = chooseSize(settings, 1 << 10, 1 << 20, 65535 * kBlockThreads) - 3;
  auto scale = std::bit_cast<uint32_t>(kScale);
  std::array<uint64_t, 3> grid = {(size + kBlockThreads - 1) / kBlockThreads, 1, 1};
  Floats x = smallIntegers(size, 1), y = smallIntegers(size, 2);
  auto isRight = [&](const Floats &sums) {
    for (size_t i = 0; i < size; ++i)
      if (sums[i] != x[i] + kScale * y[i])
        return false;
    return true;
  };
  return compare(settings, {{x, y}, size, isRight},
                 {lowered(settings, "triad"), grid, {size, size, size, scale}},
                 {glslKernel("triad"), grid, {size, scale}});
}

Samples reductionRow(const Settings &settings) {
  constexpr uint32_t kElementsPerThread = 32;
  uint32_t size = chooseSize(settings, 1 << 14, 1 << 20, 1 << 25);
  uint32_t blocks = size / kElementsPerThread / kBlockThreads;
  Floats terms = smallIntegers(size, 1), expected(blocks);
  for (uint32_t start = 0; start < size; start += kBlockThreads) {
    const float *run = &terms[start];
    expected[start / kBlockThreads % blocks] += std::reduce(run, run + kBlockThreads);
  }
  return compare(settings, {{terms}, blocks, [&](const Floats &sums) { return sums == expected; }},
                 {lowered(settings, "reduction"), {blocks, 1, 1}, {size, blocks}},
                 {glslKernel("reduction"), {blocks, 1, 1}, {size}});
}

Samples matmulRow(const Settings &settings) {
  uint32_t size = chooseSize(settings, 32, 128, 2048);
  Side ours = tiledMatmul(settings, size);
  return compare(settings, matmulOf(size), ours, {glslKernel("matmul"), ours.grid, {size}});
}

Samples mmaRow(const Settings &settings) {
  const auto &shapes = settings.device.subgroups.matrixShapes;
  if (glslKernel("mma").empty() || settings.device.target.subgroupSize != 32 ||
      std::ranges::find(shapes, MatrixShape{16, 16, 16}) == shapes.end())
    return {};
  Side ours = mmaMatmul(settings, kMmaSize);
  return compare(settings, matmulOf(kMmaSize), ours, {glslKernel("mma"), ours.grid, {}, true});
}

Samples mmaOverScalarRow(const Settings &settings) {
  if (!settings.device.target.has(Feature::Float16))
    return {};
  uint32_t size = chooseSize(settings, 32, 128, kMmaSize);
  return compare(settings, matmulOf(size), mmaMatmul(settings, size), tiledMatmul(settings, size));
}

} // namespace vksmith::speed
