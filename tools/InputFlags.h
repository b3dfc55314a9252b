// What the commands that take a user's program have in common.
#pragma once

#include "conformance/input/Input.h"
#include "tools/Commands.h"

namespace vksmith::tools {

/// One program of a file.
struct UserProgram {
  std::string file;
  /// The file's name, with the part's number if it has several.
  std::string label;
  /// For a check, a run or a compiler.
  std::string text;
  /// For people, if InputOptions::wantsListing.
  std::string listing;
  std::string note;
  std::map<uint32_t, input::ArrayType> exported;
  /// The passes of --transform have been applied already.
  bool isTransformed = false;

  toolchain::Options remainingOf(const toolchain::Options &options) const {
    return isTransformed ? options.withoutTransform() : options;
  }
};

class InputFlags : public CommonFlags {
public:
  /// With `needsMain`, the flags that choose or make up a @main are added.
  explicit InputFlags(CLI::App &command, bool needsMain = true);

  /// Calls `visit` on each part of the file, and adds each exit status to `statuses`. What is
  /// wrong with the file or a part is said at once. An error of `visit` ends it.
  llvm::Error forEachProgram(const std::string &file, std::set<int> &statuses,
                             llvm::function_ref<llvm::Expected<int>(UserProgram &)> visit) const;
  /// The file must have one part, unless --part chooses.
  llvm::Expected<UserProgram> onlyProgram(const std::string &file) const;

  input::InputOptions input;
  /// Reports a part that cannot be made a program, and returns the exit status for it.
  std::function<int(const std::string &label, llvm::Error)> onRefusal =
      [](const std::string &, llvm::Error error) { return complain(std::move(error)); };

private:
  struct NumberedPart {
    std::string label;
    input::Part part;
  };
  /// The parts point into `text`.
  llvm::Expected<std::vector<NumberedPart>> readParts(const std::string &file,
                                                      std::string &text) const;
  llvm::Expected<UserProgram> admit(const std::string &file, const NumberedPart &numbered) const;

  std::optional<size_t> chosenPart;
};

/// Takes N=VALUE, and may be given again. A path may have commas.
CLI::Option *addByArgument(CLI::App &command, const char *name, const char *help,
                           const std::function<void(unsigned, llvm::StringRef)> &take);
/// Reads the file of @PATH, for a flag of that kind.
input::NamedArray readArray(const char *flag, llvm::StringRef value);

/// On standard error.
void printNote(const UserProgram &program);

} // namespace vksmith::tools
