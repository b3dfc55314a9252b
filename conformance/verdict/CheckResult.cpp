#include "conformance/verdict/CheckResult.h"

#include "support/Debug.h"

#include "llvm/Support/FormatVariadic.h"

namespace vksmith {

char Concluded::ID = 0;

Comparisons &Comparisons::operator+=(const Comparisons &other) {
  exact += other.exact;
  interval += other.interval;
  open += other.open;
  return *this;
}

std::string Comparisons::describe() const {
  return llvm::formatv("elements compared: {0} exactly, {1} by interval, {2} not at all", exact,
                       interval, open);
}

llvm::Error conclude(CheckResult result) { return llvm::make_error<Concluded>(std::move(result)); }

llvm::Error conclude(Verdict verdict, const llvm::Twine &why) { return conclude(verdict, {}, why); }

llvm::Error conclude(Verdict verdict, Place place, const llvm::Twine &why) {
  VKSMITH_ASSERT(!isFailure(verdict), "a bucket's key never comes from our own wording");
  return conclude({verdict, {Reason::Stated, why.str(), std::move(place)}});
}

CheckResult resultOf(llvm::Error error) {
  CheckResult result;
  llvm::handleAllErrors(
      std::move(error), [&](Concluded &concluded) { result = std::move(concluded.result); },
      [&](const llvm::ErrorInfoBase &other) {
        result = {Verdict::BadInput, {Reason::Stated, other.message()}};
      });
  return result;
}

} // namespace vksmith
