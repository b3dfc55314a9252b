// Users' files, made into ordinary programs. Generated cases need none of this, and skip it.
#pragma once

#include "conformance/input/Arrays.h"
#include "conformance/reference/Reference.h"
#include "conformance/verdict/Progress.h"

#include <set>

namespace vksmith::input {

/// What lies between two `// -----` lines.
struct Part {
  llvm::StringRef text;
  size_t linesBefore = 0;

  /// With blank lines in front, so that locations have the file's line numbers.
  std::string inPlace() const { return std::string(linesBefore, '\n').append(text); }
};

/// Leaves out parts that hold only comments, but always gives one.
llvm::Expected<std::vector<Part>> splitParts(llvm::StringRef name, llvm::StringRef text);

struct InputOptions {
  /// Otherwise the program is only to be compiled.
  bool needsMain = true;
  std::string entryPoint;
  bool wantsListing = false;
  /// A file with no kernel and no @main gets one that calls its functions on boundary values.
  bool takesPlainFunctions = false;
  /// Otherwise those of --transform are only applied.
  bool judgesPasses = false;

  // The rest is for a made-up @main.
  std::string kernel;
  /// Up to three sizes each.
  std::vector<int32_t> grid, block;
  uint64_t seed = 0;
  std::optional<int64_t> dynamicSize;
  /// Numbers, as text, by the argument's position.
  std::map<unsigned, std::string> arguments;
  /// What arguments start as, and what they should become. Both give their dynamic sizes.
  Arrays given, expected;
  /// Beside the expected ones, the arguments that it hands out at its end.
  std::set<unsigned> saved;
  bool printsBuffers = false;
  /// Under which made-up inputs are tried out.
  reference::Assumptions assumptions;

  bool hasArrays() const { return !given.empty() || !expected.empty() || !saved.empty(); }
};

struct Admitted {
  /// Bytecode, which keeps the file's locations. Empty if the file serves as it is.
  std::string rewritten;
  /// The same as text, if it was wanted and the file is not that text.
  std::string listing;
  /// Lines for the user, on what was made up.
  std::string note;
  /// Of each argument that the made-up @main hands out.
  std::map<uint32_t, ArrayType> exported;
  /// Nothing else is set: apply the passes of --transform, and admit what they leave.
  bool needsPasses = false;

  friend auto fieldsOf(Admitted &a) {
    return std::tie(a.rewritten, a.listing, a.note, a.exported, a.needsPasses);
  }
};

/// Parses, applies the limits, and gives the program the @main that `options` asks for. MLIR may
/// crash on a damaged file, so call it in a process of its own.
llvm::Expected<Admitted> admit(llvm::StringRef name, llvm::StringRef text,
                               const InputOptions &options, Progress &progress);

} // namespace vksmith::input
