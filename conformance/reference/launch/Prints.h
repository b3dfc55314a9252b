// Compares the prints of a launch, whose order between invocations is open.
#pragma once

#include "conformance/reference/machine/SimtMachine.h"

namespace vksmith::reference {

Print witnessOf(const ExpectedPrint &expected);
std::string describePrint(const Print &print);
std::string describePrint(const ExpectedPrint &expected);

/// What is left of both sides once as many as possible are paired.
struct UnpairedPrints {
  std::vector<const ExpectedPrint *> missing;
  std::vector<const Print *> extra;
};
UnpairedPrints pairPrints(llvm::ArrayRef<ExpectedPrint> expected, llvm::ArrayRef<Print> got);

/// Whether `prints` also permits what another run printed.
bool reconcilePrints(llvm::ArrayRef<ExpectedPrint> prints, llvm::ArrayRef<ExpectedPrint> other);

} // namespace vksmith::reference
