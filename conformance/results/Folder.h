// A result folder on the disk. See docs/results.md.
#pragma once

#include "conformance/results/Journal.h"
#include "conformance/results/Results.h"

namespace vksmith::results {

/// `number` counts the folder's runs from 1.
std::string journalPath(const std::string &folder, size_t number);
bool isResultFolder(const std::string &folder);

/// The runs, in the order of their journals, and the findings. It may be in use, or left by a kill.
llvm::Expected<Results> readResults(const std::string &folder);

/// A file that presents a folder's results, and is never read back.
struct View {
  const char *file;
  std::string (*render)(const Results &);
};

/// The right to write a folder, which one process has at a time.
class Folder {
public:
  /// Makes it if need be. Refuses one that holds anything, unless that is results to be resumed.
  static llvm::Expected<std::unique_ptr<Folder>> claim(const std::string &path, bool resumes,
                                                       llvm::ArrayRef<View> views);
  ~Folder();
  Folder(const Folder &) = delete;
  Folder &operator=(const Folder &) = delete;

  /// Starts a journal for each run, or goes on with those that are there if their settings agree.
  llvm::Error begin(const std::vector<RunInfo> &runs);
  /// Brings the findings' counts, the summary, the views and the baselines up to date.
  llvm::Error save();

  const std::string path;
  Results results;
  /// In step with the runs, after `begin`.
  std::vector<std::unique_ptr<Journal>> journals;

private:
  Folder(std::string path, int lock, llvm::ArrayRef<View> views)
      : path(std::move(path)), lock(lock), views(views) {}
  llvm::Error resume(const std::vector<RunInfo> &runs);

  int lock;
  llvm::ArrayRef<View> views;
};

} // namespace vksmith::results
