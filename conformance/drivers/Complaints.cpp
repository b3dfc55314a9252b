#include "conformance/drivers/Complaints.h"

#include "llvm/Support/Regex.h"

namespace vksmith::drivers {

std::optional<CheckResult> complaintIn(llvm::StringRef output) {
  constexpr size_t kMaxShownBytes = 4000;
  // Each ends before the instruction, whose registers differ from case to case.
  static const llvm::Regex kComplaints[] = {
      llvm::Regex("ACO ERROR:\n( *In file [^\n]*\n)? *(RA error found at "
                  "instruction[^\n]*\n[^\n]*\n)?([^:\n]*)"),
      llvm::Regex("()()(NIR validation failed[^\n]*)")};
  for (const llvm::Regex &complaint : kComplaints)
    if (llvm::SmallVector<llvm::StringRef> groups; complaint.match(output, &groups)) {
      // Each later pass of the driver says it again.
      llvm::StringRef said = output.substr(groups[0].data() - output.data(), kMaxShownBytes);
      said = said.take_front(said.find("ACO ERROR:", 1));
      return CheckResult{Verdict::DriverCrash,
                         {.reason = Reason::DriverComplaint,
                          .detail = groups[3].trim().str(),
                          .stage = Stage::Driver,
                          .notes = said.trim().str()}};
    }
  return std::nullopt;
}

} // namespace vksmith::drivers
