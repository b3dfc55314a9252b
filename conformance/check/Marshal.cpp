#include "conformance/check/Marshal.h"

#include "lowering/Emitter.h"
#include "lowering/KernelInterface.h"
#include "lowering/types/Types.h"

namespace vksmith::check {

using namespace mlir;
using lowering::KernelInterface;

namespace {

/// The number of elements from the aligned pointer to past the last one.
int64_t extentOf(const reference::Launch::Argument &argument) {
  int64_t end = argument.offset + 1;
  for (auto [size, stride] : llvm::zip(argument.sizes, argument.strides))
    end += (size - 1) * std::max<int64_t>(stride, 0);
  return llvm::is_contained(argument.sizes, 0) ? 0 : end;
}

} // namespace

llvm::Expected<runtime::Launch> marshal(reference::Launch &launch,
                                        const toolchain::Toolchain &toolchain,
                                        const toolchain::CompiledKernel &kernel,
                                        std::vector<uint32_t> &parameterWords) {
  TypeRange types = cast<gpu::LaunchFuncOp>(launch.op).getKernelOperands().getTypes();
  KernelInterface interface = toolchain.interfaceOf(kernel.binary, types);
  runtime::Launch result{kernel.spirv, kernel.entryPoint, launch.grid, launch.block, {}, {}};

  for (const auto &[index, set, binding] : interface.buffers) {
    const reference::Launch::Argument &argument = launch.arguments[index];
    Type element = getElementTypeOrSelf(types[index]);
    if (interface.bindsElementCount &&
        (lowering::isMemRefOfPaddedVectors(types[index]) ||
         (lowering::isPackedInVectors(element) && !element.isInteger(1))))
      return conclude(
          Verdict::Unsupported,
          llvm::formatv("MLIR does not say how a compiler must lay out {0}", types[index]));
    std::vector<std::byte> &bytes = launch.buffers[argument.buffer];
    // As the host lowering binds it, so that what passes here is what `run` does.
    size_t size = bytes.size() - argument.baseByte;
    int64_t elementBytes = lowering::bytesOf(element);
    if (interface.bindsElementCount)
      size = std::min<size_t>(size, computeProduct(argument.sizes) * elementBytes);
    else if (!interface.reinterprets)
      size = std::min<size_t>(size, extentOf(argument) * elementBytes);
    result.buffers.push_back({set, binding, bytes.data() + argument.baseByte, size});
  }

  using Kind = KernelInterface::Parameter::Kind;
  for (const auto &[index, kind, position, type, word] : interface.parameters) {
    const reference::Launch::Argument &argument = launch.arguments[index];
    int64_t value = argument.offset;
    if (kind == Kind::Element)
      value = static_cast<int64_t>(argument.elements[position]);
    else if (kind != Kind::Offset)
      value = (kind == Kind::Size ? argument.sizes : argument.strides)[position];
    if (type.isIndex() && (value < INT32_MIN || value > INT32_MAX))
      return conclude(
          Verdict::Unsupported,
          llvm::formatv("the kernel argument {0} does not fit the device's 32-bit index", value));
    for (unsigned bit = 0; bit < lowering::widthOf(type); bit += 32)
      parameterWords.push_back(static_cast<uint32_t>(value >> bit));
  }
  std::span<std::byte> parameters = std::as_writable_bytes(std::span(parameterWords));
  if (interface.parameterBinding)
    result.buffers.push_back(
        {0, *interface.parameterBinding, parameters.data(), parameters.size()});
  else
    result.pushConstants = parameters;
  return result;
}

reference::Print toReference(const runtime::PrintRecord &record) {
  reference::Print print{
      record.isFailedAssertion ? "assertion failed: " + record.format : record.format, {}};
  for (auto [isFloat, width, bits] : record.arguments)
    print.arguments.push_back({isFloat, width, bits});
  return print;
}

runtime::PrintRecord toRuntime(const reference::Print &print) {
  runtime::PrintRecord record{print.format, {}};
  for (auto [isFloat, width, bits] : print.arguments)
    record.arguments.push_back({isFloat, width, bits});
  return record;
}

} // namespace vksmith::check
