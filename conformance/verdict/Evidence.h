// What a check saw on its way, for blame and for a report. What it did not see is empty.
#pragma once

#include "conformance/verdict/Failure.h"

#include <map>

namespace vksmith {

/// An op that a pass of a linked pipeline replaced.
struct Replacement {
  Place place;
  std::string op, pass;
  /// Empty if the op was folded, or if the pass has no patterns.
  std::string pattern;

  friend auto fieldsOf(Replacement &r) { return std::tie(r.place, r.op, r.pass, r.pattern); }
};

/// One run of a pass of an outside compiler, and the whole program before it, in generic form.
struct PassInput {
  std::string pass, program;

  friend auto fieldsOf(PassInput &p) { return std::tie(p.pass, p.program); }
};

/// The one pattern application or fold that broke a program. The pattern is in the Failure.
struct GuiltyRewrite {
  /// The name of the op that was rewritten.
  std::string op;
  /// The few ops that differ.
  std::string before, after;

  bool empty() const { return before.empty() && after.empty(); }
  friend auto fieldsOf(GuiltyRewrite &r) { return std::tie(r.op, r.before, r.after); }
};

struct KernelSpirv {
  /// As a launch names it.
  std::string kernel;
  std::vector<uint32_t> words;

  bool empty() const { return words.empty(); }
  friend auto fieldsOf(KernelSpirv &k) { return std::tie(k.kernel, k.words); }
};

/// By the id of each scalar or vector that had one defined value in each invocation: its elements,
/// invocation by invocation and workgroup by workgroup. One that never computed it has another's.
using SpirvValues = std::map<uint32_t, std::vector<uint64_t>>;

struct Evidence {
  /// The program as the toolchain's own tools take it. After a mismatch it also prints a differing
  /// element, which `checkLines` expect to be right.
  std::string reproducer, checkLines;
  /// Both in the order of the passes.
  std::vector<Replacement> replacements;
  std::vector<PassInput> passInputs;
  /// The kernel's IR, by the name of a pass.
  std::map<std::string, std::string> before, after;
  /// Disassembled.
  std::string spirv;
  /// Of the last launch.
  KernelSpirv launched;
  SpirvValues values;
  std::string amberScript, amberFlags, cProgram;
  /// The first instruction at which the evaluator took a liberty with a float.
  std::string floatLiberty;
  /// A read of what another invocation wrote to a buffer, where no barrier orders buffers.
  std::string unorderedRead;
  GuiltyRewrite rewrite;

  /// Takes from `other` each part that this lacks.
  void completeFrom(Evidence other);

  friend auto fieldsOf(Evidence &e) {
    return std::tie(e.reproducer, e.checkLines, e.replacements, e.passInputs, e.before, e.after,
                    e.spirv, e.launched, e.values, e.amberScript, e.amberFlags, e.cProgram,
                    e.floatLiberty, e.unorderedRead, e.rewrite);
  }
};

} // namespace vksmith
