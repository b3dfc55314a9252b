// Upstream's passes from the gpu dialect to SPIR-V, to run here or to hand to mlir-opt.
#pragma once

#include "lowering/Pipeline.h"

namespace vksmith::toolchain {

/// The pass that stands for upstream's conversion, in progress and in reports.
inline constexpr llvm::StringLiteral kStockConversion = "convert-to-spirv",
                                     kStockSerialization = "serialize-spirv";

bool isStockOptionalPass(llvm::StringRef name);

/// Whether an error of upstream's is about something that it has not implemented.
bool saysItIsLacking(llvm::StringRef error);

/// Ends in a gpu.binary for each kernel.
void addStockPipeline(mlir::OpPassManager &passes, const lowering::DeviceOptions &options);

struct StockText {
  std::set<std::string> optionalPasses;
  bool hasMath = false;
  /// For mlir-runner. Otherwise it ends in a spirv.module.
  bool endsInLlvm = false;
};
/// The same steps, as a --pass-pipeline.
std::string stockPipelineText(const StockText &wanted);

/// Adds the spirv.* attributes that upstream's passes need, where the program has none.
void annotateForUpstream(mlir::Operation *program, const Target &target);

} // namespace vksmith::toolchain
