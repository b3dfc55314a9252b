// Takes out of a profile what a compiler refuses.
#pragma once

#include "conformance/profile/Profile.h"

#include "llvm/ADT/StringRef.h"

namespace vksmith::campaign {

/// A compiler that refuses an op on these is taken to refuse it on all.
inline constexpr ElementTypeSet kPlainTypes = {ElementType::I32, ElementType::F32,
                                               ElementType::Index};

/// What MLIR's tools print of an error: the message, and then the line that it is about.
struct Complaint {
  explicit Complaint(llvm::StringRef diagnostic);

  /// Those two lines, and the op of the second if it is to blame.
  std::string text, op;
  ElementTypeSet types;
};

class Narrower {
public:
  explicit Narrower(Profile &profile) : profile(profile) {}

  /// These two say whether the profile has changed.
  bool dropConstruct(const Complaint &complaint);
  bool avoidOp(const Complaint &complaint);

  /// An op that refused programs have in common, and few others have, is avoided too.
  void noteUnexplained(llvm::StringRef program);
  void noteTaken(llvm::StringRef program);

private:
  bool avoidOnTypes(const std::string &op, ElementTypeSet types);
  bool avoidEmulated(const std::string &op, ElementType type);

  struct Tally {
    int taken = 0, unexplained = 0;
  };
  Profile &profile;
  std::map<std::string, Tally> tallies;
  std::map<std::string, int> refusalsByOp;
  std::map<ElementType, int> refusalsOfMath;
};

} // namespace vksmith::campaign
