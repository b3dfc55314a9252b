// Fills Observations as a program runs.
#pragma once

#include "conformance/reference/launch/Dispatch.h"
#include "conformance/reference/refinement/Observations.h"

namespace vksmith::reference {

class Recorder {
public:
  Recorder(World &world, const ObservingOptions &options) : world(world), options(options) {}

  /// Null unless the next pass approximates the op.
  const Approximation *approximationOf(std::string_view opName) const;

  void notePrinted(const Cell &cell, Scalar type, bool isSigned, Site site);
  void noteText(llvm::StringRef text);
  /// `firstArguments` has, for each buffer, the first kernel argument that reaches it.
  void noteLaunch(const Launch &launch, llvm::ArrayRef<Buffer *> buffers,
                  llvm::ArrayRef<unsigned> firstArguments, const Expectation &expected);

  Progress progress() const { return {seen.values.size(), seen.text.size(), seen.launches.size()}; }
  /// What has happened since `start` might not have, in another legal execution.
  void doubtFrom(Progress start);

  /// Once the program has ended.
  Observations finish();

private:
  /// A copy that refers to the observations alone.
  Cell keep(const Cell &cell);
  void notePlace(Site site);
  /// Whether `cells` more stay within the limit.
  bool makeRoom(uint64_t cells);
  SeenBuffer copyOf(const Buffer &buffer, const std::vector<Site> &storedBy);
  void noteGlobal(const Buffer &buffer, const std::vector<Site> &storedBy);

  World &world;
  const ObservingOptions &options;
  Observations seen;
  uint64_t size = 0;
  /// By buffer id, the op that last wrote each cell of a global in a kernel.
  std::map<uint32_t, std::vector<Site>> globals;
};

} // namespace vksmith::reference
