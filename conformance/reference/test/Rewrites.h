// A program before and after a rewrite of what stands at `$`, and what the rewrite amounts to.
#pragma once

#include "conformance/reference/test/Programs.h"

namespace vksmith::reference::test {

using Kind = Refinement::Kind;

struct Rewrite {
  const char *name;
  Kind kind;
  std::string program, before, after;
  const char *message = "";
};

class Rewrites : public testing::TestWithParam<Rewrite> {};

inline std::string nameOfRewrite(const testing::TestParamInfo<Rewrite> &info) {
  return info.param.name;
}

} // namespace vksmith::reference::test
