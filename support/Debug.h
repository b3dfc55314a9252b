// Assertions and debug logging. LLVM's own follow NDEBUG, which must stay as the packaged MLIR was
// built, since its headers are part of what is under test.
#pragma once

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"

#include <cstdlib>

/// For an invariant of our own code, never for input. VKSMITH_ASSERTIONS turns it on.
#define VKSMITH_ASSERT(condition, invariant)                                                       \
  (!VKSMITH_ASSERTIONS || (condition)                                                              \
       ? void()                                                                                    \
       : llvm::llvm_unreachable_internal("assertion failed: " invariant, __FILE_NAME__, __LINE__))

/// `VKSMITH_LOG("triage", "kept " << count)` writes a line to standard error if the variable
/// VKSMITH_DEBUG lists the topic.
#define VKSMITH_LOG(topic, text)                                                                   \
  do {                                                                                             \
    if (static const bool isOn = vksmith::logsTopic(topic); isOn) {                                \
      std::string logLine = "[" topic "] ";                                                        \
      llvm::raw_string_ostream(logLine) << text << "\n"; /* NOLINT(bugprone-macro-parentheses) */  \
      llvm::errs() << logLine;                                                                     \
    }                                                                                              \
  } while (false)

namespace vksmith {

inline bool logsTopic(llvm::StringRef topic) {
  const char *topics = std::getenv("VKSMITH_DEBUG");
  return topics && llvm::any_of(llvm::split(topics, ','), [&](llvm::StringRef listed) {
           return listed == topic || listed == "all";
         });
}

} // namespace vksmith
