// A case in outline: the ops under test, with none of the code that feeds and launches them.
#pragma once

#include "conformance/suite/Numbers.h"
#include "conformance/suite/Suite.h"

#include <map>

namespace vksmith::suite {

/// Values that the body names as a SET, given the case's element type.
using Sets = std::function<std::map<std::string, Numbers>(ElementType)>;

/// `body` is a kernel's, in which
/// - `$T` is the element type, and `$A` the op that adds two of them;
/// - `%i` is the thread's number, `%c7` an index constant and `%k7` an i32 constant;
/// - these lines stand for scaffolding. A SET is a name from Numbers.h or `sets`, or a list such
///   as `[0, 1, 5]`.
///
///     %x = suite.input SET : TYPE       a scalar or vector that differs from thread to thread
///     suite.output %x : TYPE            stores it where it is compared
///     %x = suite.constant SET : TYPE    an arith.constant
///     %x = suite.argument SET : TYPE    a scalar, a vector or a memref that the host passes
///     %x = suite.global SET : TYPE      a memref for host code
///     suite.host OP                     a line of host code
///     suite.pass %x : TYPE              passes a host value
///     suite.launch X Y Z X Y Z          a launch with this grid and block
///     suite.shared BYTES                the dynamic shared memory of the launches after it
///     suite.attribution TEXT            the kernel's workgroup(...) or private(...)
///
/// With no suite.launch there is one at the end: 16 threads, in two blocks. With `sets`, blocks
/// are added until the inputs have taken every value.
struct Sketch {
  std::string op;
  ElementTypeSet types;
  std::string variant, body;
  /// Functions and globals beside the kernel.
  std::string declarations = {};
  FeatureSet needs = {};
  Sets sets = {};
  /// Launch two blocks of two subgroups, whose size is `$S`, and number the threads by subgroup
  /// and lane. Vulkan promises no other relation between a thread and its neighbours.
  bool isBySubgroup = false;
  /// Also try narrow types whose arithmetic is native and storage emulated, and the reverse.
  bool variesStorage = false;
};

using Cases = std::vector<Case>;

/// Appends GROUP.OP.TYPE.VARIANT for each type. Where a narrow type takes part, that becomes a
/// case that ends in ".native" and another in ".emulated".
void add(Cases &cases, llvm::StringRef group, const Sketch &sketch);
void add(Cases &cases, llvm::StringRef group, std::initializer_list<Sketch> sketches);

/// Replaces each `$` and letter that `values` has.
std::string fill(llvm::StringRef text, const std::map<char, std::string> &values);

} // namespace vksmith::suite
