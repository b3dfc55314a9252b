// What a run has shown of a program. Nothing here points into the IR.
#pragma once

#include "conformance/reference/Refinement.h"
#include "conformance/reference/machine/SimtMachine.h"

#include <set>

namespace vksmith::reference {

/// A scalar that the host printed.
struct PrintedValue {
  /// An integer is extended to 64 bits, as it is printed.
  Cell cell;
  Scalar type;
  Site site;
  bool isSigned;
};

/// The contents of one allocation.
struct SeenBuffer {
  /// Equal for the same buffer in two programs: "@name", or a number in the order of allocation.
  std::string identity;
  /// Its type as it was allocated, and its number of cells, hashed.
  uint64_t layout = 0;
  /// "argument 1" or "@name".
  std::string name;
  unsigned unit = 1;
  std::optional<floats::Format> format;
  std::vector<Cell> cells;
  /// Empty, or the op that last wrote each cell in a kernel.
  std::vector<Site> storedBy;
};

struct SeenLaunch {
  /// Both empty for a gpu.launch.
  std::string kernel;
  uint64_t signature = 0;
  /// Those that the kernel may write. Empty for a gpu.launch, whose stores a pass may find dead.
  std::vector<SeenBuffer> buffers;
  std::vector<ExpectedPrint> prints;
  bool printsAreOpen = false;
};

/// How much has been observed so far.
struct Progress {
  size_t values = 0, text = 0, launches = 0;
};

/// The origin of a ranged cell is an entry of `ranges`.
struct Observations {
  /// "'memref.store' at file:line:column".
  std::string describe(Site site) const {
    auto found = places.find(site);
    return found == places.end() ? "an unknown op" : found->second;
  }

  std::vector<PrintedValue> values;
  /// The string literals that the host printed, joined.
  std::string text;
  std::vector<SeenLaunch> launches;
  /// The globals that kernels may have written, as the program leaves them.
  std::vector<SeenBuffer> globals;
  /// From here on, even what is printed and launched is open.
  std::optional<Progress> doubtfulFrom;

  std::vector<floats::Value> ranges;
  std::set<std::string, std::less<>> formats;
  llvm::DenseMap<Site, std::string> places;

  /// Another legal execution may be at fault, though this one is not.
  bool madeOpenChoice = false;
  /// If it is not empty: why passes need not keep what the program does.
  std::string excuse;
  /// What a pass is accused of, if the program is undefined.
  Refinement::Kind fault = Refinement::Kind::Unknown;
  /// It has a race, and ran to its end with poison for each read that races.
  bool outlivedRace = false;
};

} // namespace vksmith::reference
