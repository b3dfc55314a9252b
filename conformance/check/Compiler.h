// One door to the three things that can be under test: our lowering, stock MLIR's, or a command.
#pragma once

#include "conformance/check/Options.h"
#include "conformance/check/Progress.h"
#include "lowering/KernelInterface.h"
#include "lowering/Pipeline.h"

namespace vksmith::check {

struct CompiledKernel {
  std::vector<uint32_t> spirv;
  std::string entryPoint;
  /// What the module was compiled for.
  Target target;
  /// The gpu.binary, which says where the arguments go.
  mlir::Operation *binary = nullptr;
};

struct CompiledProgram {
  /// A copy of the program, with a gpu.binary in place of each kernel.
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// By the name that the original program's launches give them.
  llvm::MapVector<mlir::SymbolRefAttr, CompiledKernel> kernels;

  /// For CheckOptions::binaries.
  std::string printBinaries() const;
};

/// Sees a compilation from inside, for reports.
struct CompileObserver {
  virtual ~CompileObserver() = default;
  virtual void beforePass(llvm::StringRef pass, mlir::Operation *root) = 0;
  virtual void afterPass(llvm::StringRef pass, mlir::Operation *root) = 0;
  virtual void beforePattern(llvm::StringRef pattern, mlir::Operation *op) = 0;
  virtual void beforeValidation(llvm::ArrayRef<uint32_t> spirv) = 0;
};

struct Compilation {
  const CheckOptions &options;
  /// The device's, before `options` hides anything.
  Target deviceTarget;
  Progress &progress;
  bool allowPushConstants = true;
  CompileObserver *observer = nullptr;

  Target target() const;
};

/// Compiles an outlined program, and validates every module. A refusal is Unsupported.
llvm::Expected<CompiledProgram> compile(mlir::ModuleOp program, const Compilation &compilation);

/// Those of `options`, and those that the program asks for.
llvm::Expected<std::set<std::string>> optionalPassesOf(mlir::ModuleOp program,
                                                       const CheckOptions &options);

/// Leaves `program` as the built-in pipelines would, with the command's SPIR-V in its binaries.
llvm::Error compileWithCommand(mlir::ModuleOp program, const Compilation &compilation);

} // namespace vksmith::check
