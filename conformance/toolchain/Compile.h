// A program through a toolchain, and its modules through the validator.
#pragma once

#include "conformance/toolchain/Toolchain.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/ADT/MapVector.h"

namespace vksmith::toolchain {

/// As KernelSpirv has it.
inline std::string nameOf(mlir::SymbolRefAttr kernel) {
  return (kernel.getRootReference().getValue() + "::" + kernel.getLeafReference().getValue()).str();
}

struct CompiledKernel {
  std::vector<uint32_t> spirv;
  std::string entryPoint;
  /// What the module was compiled for.
  Target target;
  /// The gpu.binary.
  mlir::Operation *binary = nullptr;
};

struct CompiledProgram {
  /// A copy of the program, with a gpu.binary in place of each kernel.
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// By the name that the original program's launches give them.
  llvm::MapVector<mlir::SymbolRefAttr, CompiledKernel> kernels;

  /// For `reuse`.
  std::string printBinaries() const;
};

/// Compiles an outlined program with the toolchain that the options choose.
llvm::Expected<CompiledProgram> compile(mlir::ModuleOp program, const Compilation &compilation);

/// Takes the binaries of an earlier compilation of the same program for the same target.
llvm::Expected<CompiledProgram> reuse(mlir::MLIRContext &context, llvm::StringRef binaries,
                                      const Compilation &compilation);

/// Those of `options`, and those that the program asks for.
llvm::Expected<std::set<std::string>> optionalPassesOf(mlir::ModuleOp program,
                                                       const Options &options);

} // namespace vksmith::toolchain
