// The files that present a folder's results.
#pragma once

#include "conformance/report/Results.h"

namespace vksmith::report {

std::string renderSummary(const Results &results);
std::string renderJUnit(const Results &results);
std::string renderPage(const Results &results);

/// The part of a summary.json that no journal holds.
llvm::Expected<std::vector<HistoryPoint>> parseHistory(llvm::StringRef summaryText);

llvm::json::Value toJSON(const Change &change);
llvm::json::Value toJSON(const Disagreement &disagreement);
llvm::json::Value toJSON(const HistoryPoint &point);
bool fromJSON(const llvm::json::Value &json, HistoryPoint &point, llvm::json::Path path);

/// For both HTML and XML, which has no way to hold most control characters.
std::string escapedForMarkup(llvm::StringRef text);

} // namespace vksmith::report
