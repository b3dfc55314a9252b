// The real thing: host code through LLVM, calling the runtime, in this process.
#pragma once

#include "conformance/drivers/DeviceAddress.h"
#include "conformance/toolchain/Options.h"
#include "conformance/verdict/Progress.h"

namespace vksmith::jit {

struct Job {
  std::string name, text;
  drivers::DeviceAddress device;
  toolchain::Options options;
};

struct RunOptions {
  bool usesVulkanCalls = false;
  bool timesLaunches = false;
  std::vector<std::string> sharedLibraries;
  /// Told of each recorded fault of the driver that the program seems bound to meet.
  std::function<void(const std::string &)> warn;
};

/// Runs @main, which writes to standard output. A failure inside the runtime ends the process,
/// as vksmithSetErrorHandler describes.
llvm::Expected<std::vector<ExportedBuffer>> runProgram(const Job &job, const RunOptions &options,
                                                       Progress &progress);

/// The same on the reference, which prints nothing and gives the intervals of inexact floats.
llvm::Expected<std::vector<ExportedBuffer>> exportsOfReference(const Job &job, Progress &progress);

/// The program after the passes of --transform, as bytecode.
llvm::Expected<std::string> applyPasses(const Job &job, Progress &progress);

/// Validated SPIR-V for the kernel of this name, or with no name for all kernels, linked.
llvm::Expected<std::vector<uint32_t>> compileProgram(const Job &job, llvm::StringRef kernelName,
                                                     Progress &progress);

/// The functions of MLIR's runner libraries that programs print with. They are built in so that
/// a portable build needs no MLIR beside it.
std::vector<std::pair<std::string, void *>> runnerFunctions(bool printsAllDigits);
/// What stands behind each function whose name starts with reference::kExportPrefix. It adds to
/// `exports`, which must outlive the run.
void *exportFunction(std::vector<ExportedBuffer> &exports);

} // namespace vksmith::jit
