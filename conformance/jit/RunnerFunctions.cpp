#include "conformance/jit/Jit.h"

#include "conformance/input/Limits.h"
#include "runtime/GlobalDevice.h"
#include "support/Text.h"

#include "mlir/ExecutionEngine/RunnerUtils.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/Support/FormatVariadic.h"

#include <chrono>
#include <cinttypes>
#include <cmath>
#include <cstring>
#include <malloc.h>

namespace vksmith::jit {
namespace {

using Functions = std::vector<std::pair<std::string, void *>>;

struct BFloat {
  uint16_t bits;

  friend std::ostream &operator<<(std::ostream &out, BFloat number) {
    return out << std::bit_cast<float>(uint32_t{number.bits} << 16);
  }
};

struct Half {
  uint16_t bits;

  float value() const {
    return llvm::APFloat(llvm::APFloat::IEEEhalf(), llvm::APInt(16, bits)).convertToFloat();
  }
  friend std::ostream &operator<<(std::ostream &out, Half half) { return out << half.value(); }
};

template <typename Function>
void add(Functions &functions, std::string name, Function function) {
  functions.emplace_back(std::move(name), reinterpret_cast<void *>(+function));
}

template <typename T, int Rank>
void addRankedPrinter(Functions &functions, const std::string &suffix) {
  add(functions, "_mlir_ciface_printMemref" + std::to_string(Rank) + "d" + suffix,
      [](StridedMemRefType<T, Rank> *memref) { impl::printMemRef(*memref); });
}

template <typename T>
void addPrinters(Functions &functions, const std::string &suffix) {
  add(functions, "_mlir_ciface_printMemref" + suffix,
      [](UnrankedMemRefType<T> *memref) { impl::printMemRef(*memref); });
  add(functions, "printMemref" + suffix, [](int64_t rank, void *descriptor) {
    UnrankedMemRefType<T> memref{rank, descriptor};
    impl::printMemRef(memref);
  });
  addRankedPrinter<T, 1>(functions, suffix);
}

/// Of each element, in row-major order.
void forEachAddress(const DynamicMemRefType<char> &memref, int64_t elementBytes,
                    llvm::function_ref<void(char *)> visit) {
  int64_t count = 1;
  for (int64_t dim = 0; dim < memref.rank; ++dim)
    count *= memref.sizes[dim];
  for (int64_t element = 0; element < count; ++element) {
    int64_t index = memref.offset, rest = element;
    for (int64_t dim = memref.rank; dim-- > 0; rest /= memref.sizes[dim])
      index += rest % memref.sizes[dim] * memref.strides[dim];
    visit(memref.data + index * elementBytes);
  }
}

std::string gather(const UnrankedMemRefType<char> &memref, int64_t elementBytes) {
  std::string bytes;
  forEachAddress(DynamicMemRefType<char>(memref), elementBytes,
                 [&](char *element) { bytes.append(element, elementBytes); });
  return bytes;
}

void copyMemref(int64_t elementBytes, UnrankedMemRefType<char> *source,
                UnrankedMemRefType<char> *target) {
  std::string bytes = gather(*source, elementBytes);
  size_t next = 0;
  forEachAddress(DynamicMemRefType<char>(*target), elementBytes,
                 [&](char *element) { next += bytes.copy(element, elementBytes, next); });
}

/// Signed, since host code may free what a shared library allocated.
std::atomic<int64_t> hostBytes;

/// Lowered host code never looks whether an allocation has failed.
void *allocate(size_t size) {
  auto refuse = [size](const std::string &why) {
    runtime::report(
        runtime::Error{runtime::Error::Kind::BadInput,
                       llvm::formatv("the host code allocates {0} bytes, but {1}", size, why)});
  };
  // The lowering asks for more, to have room for alignment.
  constexpr size_t kAlignmentBytes = 1 << 16;
  if (size > input::limit::kBufferBytes + kAlignmentBytes)
    refuse(llvm::formatv("a buffer may have at most {0} GiB", input::limit::kBufferBytes >> 30));
  if (std::cmp_greater(hostBytes + static_cast<int64_t>(size), input::limit::kHostBytes))
    refuse(llvm::formatv("all buffers may have at most {0} GiB", input::limit::kHostBytes >> 30));
  void *buffer = std::malloc(size);
  if (!buffer)
    refuse("the system is out of memory");
  hostBytes += malloc_usable_size(buffer);
  return buffer;
}

void release(void *buffer) {
  hostBytes -= malloc_usable_size(buffer);
  std::free(buffer);
}

} // namespace

void *exportFunction(std::vector<ExportedBuffer> &exports) {
  static std::vector<ExportedBuffer> *into;
  into = &exports;
  return reinterpret_cast<void *>(
      +[](uint32_t argument, int32_t elementBytes, int64_t rank, void *descriptor) {
        into->push_back({argument, gather({rank, descriptor}, elementBytes), {}});
      });
}

Functions runnerFunctions(bool printsAllDigits) {
  Functions functions;
  addPrinters<int8_t>(functions, "I8");
  addPrinters<int16_t>(functions, "I16");
  addPrinters<int32_t>(functions, "I32");
  addPrinters<int64_t>(functions, "I64");
  addPrinters<uint64_t>(functions, "Ind");
  addPrinters<Half>(functions, "F16");
  addPrinters<BFloat>(functions, "BF16");
  addPrinters<float>(functions, "F32");
  addPrinters<double>(functions, "F64");
  addRankedPrinter<float, 0>(functions, "F32");
  addRankedPrinter<float, 2>(functions, "F32");
  addRankedPrinter<float, 3>(functions, "F32");
  addRankedPrinter<float, 4>(functions, "F32");
  add(functions, "printI64", [](int64_t value) { std::printf("%" PRId64, value); });
  add(functions, "printU64", [](uint64_t value) { std::printf("%" PRIu64, value); });
  add(functions, "printF16", [](uint16_t bits) { std::printf("%g", Half{bits}.value()); });
  if (printsAllDigits) {
    add(functions, "printF32",
        [](float value) { std::fputs(withDigitsToReadBack(value, 32).c_str(), stdout); });
    add(functions, "printF64",
        [](double value) { std::fputs(withDigitsToReadBack(value, 64).c_str(), stdout); });
  } else {
    add(functions, "printF32", [](float value) { std::printf("%g", value); });
    add(functions, "printF64", [](double value) { std::printf("%g", value); });
  }
  add(functions, "printString", [](const char *text) { std::fputs(text, stdout); });
  add(functions, "printOpen", [] { std::fputs("( ", stdout); });
  add(functions, "printClose", [] { std::fputs(" )", stdout); });
  add(functions, "printComma", [] { std::fputs(", ", stdout); });
  add(functions, "printNewline", [] { std::fputs("\n", stdout); });
  add(functions, "rtclock", [] {
    return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch())
        .count();
  });
  add(functions, "memrefCopy", copyMemref);
  add(functions, "malloc", allocate);
  add(functions, "free", release);
  // cf.assert prints its message and aborts, which would lose the message and blame the driver.
  add(functions, "abort", [] {
    runtime::report(
        runtime::Error{runtime::Error::Kind::AssertionFailed, "an assertion failed in host code"});
  });
  return functions;
}

} // namespace vksmith::jit
