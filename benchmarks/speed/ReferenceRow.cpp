// The reference against native loops. This file is compiled with no vectorizer.
#include "benchmarks/speed/Kernels.h"
#include "benchmarks/speed/Rows.h"
#include "conformance/input/Parsing.h"
#include "conformance/reference/Reference.h"
#include "support/Text.h"

#include <ctime>

namespace vksmith::speed {
namespace {

/// On a busy machine, wall time would favour the side that fits in one time slice.
double cpuMicroseconds() { return static_cast<double>(std::clock()) * 1e6 / CLOCKS_PER_SEC; }

template <size_t Size>
[[gnu::noinline]] void multiply(const uint32_t *a, const uint32_t *b, uint32_t *c) {
  for (size_t row = 0; row < Size; ++row)
    for (size_t column = 0; column < Size; ++column) {
      uint32_t sum = 0;
      for (size_t k = 0; k < Size; ++k)
        sum += a[row * Size + k] * b[k * Size + column];
      c[row * Size + column] = sum;
    }
}

/// The reference runs the kernel between these two calls, and then judges what the loops wrote.
template <size_t Size>
struct NativeDevice : reference::Device {
  llvm::Expected<reference::Promises> prepare(const reference::Launch &) override {
    preparedAt = cpuMicroseconds();
    sincePrepared = {};
    return reference::Promises();
  }

  llvm::Expected<std::vector<reference::Print>> launch(reference::Launch &launch) override {
    double launchedAt = cpuMicroseconds();
    wallMicroseconds = sincePrepared.microseconds();
    auto matrix = [&](size_t argument) {
      return reinterpret_cast<uint32_t *>(launch.buffers[launch.arguments[argument].buffer].data());
    };
    multiply<Size>(matrix(0), matrix(1), matrix(2));
    samples.baseline.push_back(cpuMicroseconds() - launchedAt);
    samples.ours.push_back(launchedAt - preparedAt);
    return std::vector<reference::Print>();
  }

  double preparedAt = 0, wallMicroseconds = 0;
  Stopwatch sincePrepared;
  Samples samples;
};

template <size_t Size>
struct Matmul {
  void runOn(unsigned threads) {
    reference::Options options;
    options.device = &native;
    options.threads = threads;
    reference::Outcome outcome = reference::run(*program, options);
    require(outcome.status == reference::Outcome::Status::Finished &&
                outcome.comparisons.exact == Size * Size,
            "the reference and the native loops disagree. " + outcome.message);
  }

  std::unique_ptr<mlir::MLIRContext> context = input::createContext();
  mlir::OwningOpRef<mlir::ModuleOp> program = llvm::cantFail(
      input::loadProgram(*context, "integer-matmul.mlir",
                         replaced(programText("integer-matmul"), "128", std::to_string(Size))));
  NativeDevice<Size> native;
};

} // namespace

Samples referenceRow(const Settings &settings) {
  Matmul<128> matmul;
  Stopwatch row;
  do
    matmul.runOn(1);
  while (row.seconds() < settings.seconds);
  return matmul.native.samples;
}

Samples referenceThreadsRow(const Settings &settings) {
  Matmul<256> matmul;
  auto timerFor = [&](unsigned threads) {
    return [&matmul, threads] {
      matmul.runOn(threads);
      return matmul.native.wallMicroseconds;
    };
  };
  return interleave(settings, timerFor(2), timerFor(1));
}

} // namespace vksmith::speed
