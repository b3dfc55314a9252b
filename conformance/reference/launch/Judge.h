// Holds a device's results for one launch against what the reference permits.
#pragma once

#include "conformance/reference/launch/Dispatch.h"

namespace vksmith::reference {

/// None unless it was allocated as floats.
std::optional<floats::Format> floatFormatIn(const World &world, const Buffer &buffer);

class Judge {
public:
  /// `firstArguments` has, for each buffer, the first kernel argument that reaches it.
  Judge(World &world, std::string kernel, llvm::ArrayRef<Buffer *> buffers,
        llvm::ArrayRef<unsigned> firstArguments, const Expectation &expected)
      : world(world), kernel(std::move(kernel)), buffers(buffers), firstArguments(firstArguments),
        expected(expected) {}

  /// Adds the launch to the outcome's counts and digest.
  void tally();
  /// Ends the run at a mismatch. Otherwise the device's values are exact from here on.
  void compare(const Launch &launch, const std::vector<Print> &prints);
  /// Goes on without a device.
  void acceptWitness();

private:
  void tallyValue(const floats::Value &value, bool isWritten);
  void compareBuffer(size_t position, llvm::ArrayRef<std::byte> bytes);
  /// A device that fails an open assertion shows the program to be at fault.
  void checkOpenAssertions(const std::vector<Print> &prints) const;
  void comparePrints(const std::vector<Print> &prints);
  /// Null once enough have been listed.
  Difference *addDifference(Site storedBy);

  World &world;
  std::string kernel;
  llvm::ArrayRef<Buffer *> buffers;
  llvm::ArrayRef<unsigned> firstArguments;
  const Expectation &expected;
};

} // namespace vksmith::reference
