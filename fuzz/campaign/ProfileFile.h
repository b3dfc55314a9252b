// A compiler's profile as a file that users read and edit. See docs/mlir.md.
#pragma once

#include "conformance/profile/Profile.h"

#include "llvm/Support/Error.h"

namespace vksmith::campaign {

/// Its name in a result folder.
inline constexpr const char *kProfileFile = "profile.txt";

std::string printProfile(const Profile &profile);
/// What the file does not hold is as in `blankProfile`. `name` is for messages.
llvm::Expected<Profile> parseProfile(llvm::StringRef text, llvm::StringRef name);

/// The ops that number the threads, and carry inputs and results.
bool isIndispensable(llvm::StringRef op);

} // namespace vksmith::campaign
