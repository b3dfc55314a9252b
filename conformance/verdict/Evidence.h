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
  std::string amberScript;
  /// The first instruction at which the evaluator took a liberty with a float.
  std::string floatLiberty;
  /// A read of what another invocation wrote to a buffer, where no barrier orders buffers.
  std::string unorderedRead;
  GuiltyRewrite rewrite;

  /// Takes from `other` each part that this lacks.
  void completeFrom(Evidence other);

  friend auto fieldsOf(Evidence &e) {
    return std::tie(e.reproducer, e.checkLines, e.replacements, e.passInputs, e.before, e.after,
                    e.spirv, e.amberScript, e.floatLiberty, e.unorderedRead, e.rewrite);
  }
};

} // namespace vksmith
