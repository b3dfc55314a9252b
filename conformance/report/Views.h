// The files that present a folder's results.
#pragma once

#include "conformance/results/Folder.h"

namespace vksmith::report {

std::string renderJUnit(const results::Results &results);
std::string renderPage(const results::Results &results);

/// What a result folder is to keep up to date.
inline constexpr results::View kViews[] = {{"junit.xml", renderJUnit}, {"index.html", renderPage}};

/// For both HTML and XML, which has no way to hold most control characters.
std::string escapedForMarkup(llvm::StringRef text);

} // namespace vksmith::report
