// Finds the one pattern application or fold inside a pass that broke a program.
#pragma once

#include "conformance/transform/Judge.h"
#include "conformance/transform/Rewriter.h"

namespace vksmith::transform {

/// `failed` is what `judge` said of `rewriter` on `source`. It gets the pattern and the rewrite, as
/// far as they can be traced. Only with `showsOps` does the rewrite get its text.
void traceRewrite(CheckResult &failed, mlir::ModuleOp source, Rewriter &rewriter,
                  const Judge &judge, bool showsOps);

} // namespace vksmith::transform
