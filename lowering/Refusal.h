// Tells a program that the lowering declines from one on which it goes wrong.
#pragma once

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Diagnostics.h"

namespace vksmith::lowering {

inline constexpr llvm::StringLiteral kRefusalMark = "vksmith.refusal";

/// An error that states a limit of the lowering, or of the target. Any other error is a bug.
inline mlir::InFlightDiagnostic emitRefusal(mlir::Location location) {
  mlir::InFlightDiagnostic diagnostic = mlir::emitError(location);
  diagnostic.getUnderlyingDiagnostic()->getMetadata().emplace_back(
      mlir::StringAttr::get(location.getContext(), kRefusalMark));
  return diagnostic;
}

inline bool isRefusal(mlir::Diagnostic &diagnostic) {
  return llvm::any_of(diagnostic.getMetadata(), [&](const mlir::DiagnosticArgument &mark) {
    return mark.getKind() == mlir::DiagnosticArgument::DiagnosticArgumentKind::Attribute &&
           mark.getAsAttribute() ==
               mlir::StringAttr::get(diagnostic.getLocation().getContext(), kRefusalMark);
  });
}

} // namespace vksmith::lowering
