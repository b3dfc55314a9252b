// What one check reached, for a fuzzer that cannot see into MLIR or the driver.
#pragma once

#include "llvm/ADT/DenseSet.h"

#include <array>
#include <map>
#include <memory>

namespace vksmith::check {
struct Hooks;
} // namespace vksmith::check

namespace vksmith::guided {

/// Each feature is a hash that is the same in every process.
class Features {
public:
  enum Kind : uint8_t {
    kLowering, ///< A pattern that was tried on an op and its types, or a pass that left them.
    kSpirv,    ///< An opcode with its types, with the opcode that feeds it, or with its nesting.
    kBoundary, ///< A kind of boundary value in an operand of an op and type.
    kRewrite,  ///< A pattern that fired on an op, with roughly how often; or a pass's outcome.
    kKindCount,
  };
  static constexpr const char *kKindNames[] = {"lowering", "SPIR-V", "boundary", "rewrite"};

  Features();
  ~Features();

  /// Has a checker report to this object.
  void listenTo(check::Hooks &hooks);
  /// Takes the rewrites among a check's executed ops.
  void addRewrites(const std::map<std::string, uint64_t> &executed);
  void clear();

  std::array<llvm::DenseSet<uint64_t>, kKindCount> reached;

private:
  class Observer;
  std::unique_ptr<Observer> observer;
};

} // namespace vksmith::guided
