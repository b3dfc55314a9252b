// A program's text, parsed and ready for a compiler or the reference.
#pragma once

#include "conformance/verdict/CheckResult.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/OwningOpRef.h"

namespace vksmith::input {

/// A context with every dialect that programs use. It only grows, so renew it now and then.
std::unique_ptr<mlir::MLIRContext> createContext();

/// Keeps the first error that MLIR reports while it lives.
class FirstError {
public:
  explicit FirstError(mlir::MLIRContext *context);
  /// Concludes a check with it.
  llvm::Error as(Verdict verdict) const { return conclude({verdict, failure}); }

  /// Its detail is empty while there is none.
  Failure failure = {Reason::Diagnostic};
  /// As lowering::emitRefusal marks it.
  bool isStatedRefusal = false;

private:
  mlir::ScopedDiagnosticHandler handler;
};

/// Parses and verifies. `name` appears in locations. `screen` may refuse it in between.
llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>>
parseProgram(mlir::MLIRContext &context, llvm::StringRef name, llvm::StringRef text,
             llvm::function_ref<llvm::Error(mlir::ModuleOp)> screen = nullptr);
/// The same, with each gpu.launch outlined.
llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>>
loadProgram(mlir::MLIRContext &context, llvm::StringRef name, llvm::StringRef text);
llvm::Error outlineLaunches(mlir::ModuleOp program);

/// Fails unless the program has a @main with a body and no arguments.
llvm::Error requireMain(mlir::ModuleOp program, llvm::StringRef name);

/// Empty if the op has no place in a file.
Place placeOf(mlir::Location location);
std::string printed(mlir::Operation *op, bool isGeneric = false);
std::string printedToParse(mlir::ModuleOp program);

} // namespace vksmith::input
