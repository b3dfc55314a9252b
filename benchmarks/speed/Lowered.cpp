#include "benchmarks/speed/Kernels.h"
#include "conformance/check/Compiler.h"
#include "conformance/check/Program.h"

namespace vksmith::speed {

Spirv loweredKernel(const std::string &name, const Target &target) {
  std::unique_ptr<mlir::MLIRContext> context = check::createContext();
  auto program = llvm::cantFail(check::loadProgram(*context, name + ".mlir", programText(name)));
  check::Progress progress;
  llvm::Expected<check::CompiledProgram> compiled =
      check::compile(*program, {check::CheckOptions(), target, progress});
  if (!compiled)
    throw std::runtime_error(llvm::toString(compiled.takeError()));
  return compiled->kernels.front().second.spirv;
}

} // namespace vksmith::speed
