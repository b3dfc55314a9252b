// Builds and runs small programs for the reference's tests.
#pragma once

#include "conformance/reference/Reference.h"
#include "conformance/reference/Refinement.h"
#include "conformance/reference/UniformValues.h"

#include <gmock/gmock.h>

namespace vksmith::reference::test {

using Status = Outcome::Status;

struct Result : Outcome {
  std::string output;
  std::vector<Print> prints;
  /// The op of each difference, or "".
  std::vector<std::string> storedBy;
};

/// Parses and runs. An op with the attribute `perturbed` becomes Options::perturbed.
Result runProgram(const std::string &text, Options options = {});

/// Parses and observes. The module is gone when it returns.
Behaviour observeProgram(const std::string &text, const ObservingOptions &options = {});

/// Gives the uniform values that have a `loc("name")`, by name.
std::map<std::string, std::string> uniformValuesIn(const std::string &text,
                                                   const ObservationLimits &limits = {});

/// A @main with the constants %c0, %c1, %c2, %c3, %c4 and %c8, and the i32s %zero, %one and %two.
std::string host(const std::string &body, const std::string &declarations = "");

/// One launch, after which %out is printed. Beside the constants of `host`, `body` has:
/// %out, 16 i32 zeros; %real, 16 f32 ones; %shared, 8 i32s of workgroup memory;
/// %t, %b and %g, the thread, block and global ids; %n, %t as an i32; %first, whether %t is 0;
/// and %rough, an f32 of about 1 that is known only as an interval.
std::string kernel(const std::string &body, int blocks = 1, int threads = 8);

/// Ends a kernel's body.
inline const std::string kStoreV = "\nmemref.store %v, %out[%g] : memref<16xi32>";

std::string replaced(std::string text, const std::string &from, const std::string &to);

/// Runs one of LLVM's tools on `input`, and gives its standard output. None if it fails.
std::optional<std::string> runTool(const std::string &name, std::vector<std::string> arguments,
                                   const std::string &input);

/// Runs a host program in the reference and as LLVM's CPU code. A printed line that starts with
/// '#' names the lines after it.
void expectSameOutput(const std::string &program);

} // namespace vksmith::reference::test
