// The record of a run: a line of JSON for each event, written as it happens. All else in a result
// folder but the findings follows from its journals. See docs/results.md.
#pragma once

#include "conformance/results/Run.h"

namespace vksmith::results {

/// Ignores a last line that has no end, as a kill or a full disk leaves it. `file` is for messages.
llvm::Expected<Run> parseJournal(llvm::StringRef text, llvm::StringRef file);

/// Each call changes the file first and then the run, so that the two always agree.
class Journal {
public:
  /// Makes the file, whole or not at all.
  static llvm::Error create(const std::string &path, const RunInfo &info);
  /// Goes on with a file, whose contents `run` must hold.
  static llvm::Expected<std::unique_ptr<Journal>> open(const std::string &path, Run &run);
  ~Journal();
  Journal(const Journal &) = delete;
  Journal &operator=(const Journal &) = delete;

  llvm::Error addCase(CaseResult result);
  llvm::Error addRecheck(const std::string &finding, Verdict verdict);
  llvm::Error addRefiling(const std::string &from, const std::string &to, bool isExpected);
  llvm::Error addExecuted(const std::map<std::string, uint64_t> &executed);
  llvm::Error addStop(uint64_t milliseconds, bool isComplete, const std::string &error,
                      bool isLost = false);
  /// Makes what is written so far survive a loss of power.
  llvm::Error sync();

private:
  Journal(std::string path, int descriptor, Run &run)
      : path(std::move(path)), descriptor(descriptor), run(run) {}
  llvm::Error append(const std::string &line);
  llvm::Error failure() const;

  std::string path;
  int descriptor;
  Run &run;
  /// Of the whole lines.
  uint64_t size = 0;
};

} // namespace vksmith::results
