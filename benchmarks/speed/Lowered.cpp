#include "benchmarks/speed/Kernels.h"
#include "conformance/input/Parsing.h"
#include "conformance/toolchain/Compile.h"

namespace vksmith::speed {

Spirv loweredKernel(const std::string &text, const runtime::DeviceInfo &device) {
  std::unique_ptr<mlir::MLIRContext> context = input::createContext();
  auto program = llvm::cantFail(input::loadProgram(*context, "kernel.mlir", text));
  Progress progress;
  llvm::Expected<toolchain::CompiledProgram> compiled =
      toolchain::compile(*program, {toolchain::Options(), device, progress});
  if (!compiled)
    throw std::runtime_error(llvm::toString(compiled.takeError()));
  return compiled->kernels.front().second.spirv;
}

} // namespace vksmith::speed
