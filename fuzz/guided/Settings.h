// What a libFuzzer target tests, from the flags that libFuzzer leaves to it.
#pragma once

#include "conformance/toolchain/Options.h"

namespace vksmith::guided {

inline constexpr const char *kFlagsHelp =
    "The flags are --pipeline=vksmith|stock, --device=NAME, --known=DIR, --known-faults=FILE|none "
    "and --collect=DIR, each with its '='; -help=1 lists libFuzzer's own";
inline constexpr const char *kTransformFlagsHelp =
    "The flags are --transform=PIPELINE|random, --index-width=BITS, --load-pass-plugin=FILE, "
    "--load-dialect-plugin=FILE, --timeout=SECONDS, --known=DIR and --collect=DIR, each with its "
    "'='; -help=1 lists libFuzzer's own";

enum class Tested : uint8_t { Lowering, Differential, Transform };

struct Settings {
  /// As for a process::Worker.
  std::string executable;
  std::string device;
  toolchain::Options options;
  std::vector<std::string> knownFolders;
  /// Unless empty, the first input of each bucket goes there, and no failure ends the run.
  std::string collectFolder;
};

/// Reads the arguments that start with two dashes.
llvm::Expected<Settings> readSettings(llvm::ArrayRef<const char *> arguments,
                                      Tested tested = Tested::Differential);

} // namespace vksmith::guided
