// A pass's wrong result, repeated on the CPU with mlir-opt and mlir-runner alone.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <optional>
#include <string>

namespace vksmith::triage {

/// The same program with no gpu dialect: each kernel is a func.func that takes its ids as
/// arguments, and each launch is loops, or a single call. Null if threads matter, as they do for a
/// barrier, a collective or workgroup memory in a block of several, or if it cannot be done.
///
/// If it `restatesRanges`, each id is clamped to the range that passes could infer for it. That
/// makes the program longer, and few faults need it.
mlir::OwningOpRef<mlir::ModuleOp> withoutThreads(mlir::ModuleOp program,
                                                 bool restatesRanges = true);

struct CpuTest {
  /// It prints one value to a line, and each float with its bits.
  std::string program;
  /// A shell pipeline from MLIR on standard input to what that prints, with lit's substitutions.
  std::string lowerAndRun;
  std::string checkLines;
};

/// For a well-defined program with no gpu ops. None if the reference knows nothing of what it
/// prints, or if upstream's lowering to LLVM is known to be unfit for it.
std::optional<CpuTest> cpuTestOf(mlir::ModuleOp hostProgram);

} // namespace vksmith::triage
