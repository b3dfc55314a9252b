// summary.json, and its parts for other views to share.
#pragma once

#include "conformance/results/Results.h"

namespace vksmith::results {

std::string renderSummary(const Results &results);

/// The part of a summary.json that no journal holds.
llvm::Expected<std::vector<HistoryPoint>> parseHistory(llvm::StringRef summaryText);

llvm::json::Value toJSON(const Change &change);
llvm::json::Value toJSON(const Disagreement &disagreement);
llvm::json::Value toJSON(const HistoryPoint &point);
bool fromJSON(const llvm::json::Value &json, HistoryPoint &point, llvm::json::Path path);

/// By kind, the instructions and capabilities that ran, and the holes. Empty if none ran.
llvm::json::Object spirvCoverageOf(const Results &results);

} // namespace vksmith::results
