#include "conformance/runner/Configuration.h"

#include "support/Command.h"

#include "llvm/ADT/StringExtras.h"

namespace vksmith::runner {

std::string Configuration::flagsAndDevice() const {
  return selector.empty() ? flags() : flagsNamingDevice();
}

std::string Configuration::flagsNamingDevice() const {
  // An index means another device on another machine.
  return flags() +
         " --device=" + shellQuoted(llvm::all_of(selector, llvm::isDigit) ? device.name : selector);
}

} // namespace vksmith::runner
