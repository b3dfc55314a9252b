// Makes upstream's passes and dialects known, as mlir-opt does.
#pragma once

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace vksmith::transform {

/// Registers upstream's passes, pipelines and the test passes that the catalogue names. Safe to
/// call again.
void registerUpstreamPasses();

/// All that mlir-opt registers but its test dialects: dialects, extensions and external models.
void registerUpstreamDialects(mlir::DialectRegistry &registry);

/// False if MLIR was built without its tests.
bool hasTestPasses();

} // namespace vksmith::transform
