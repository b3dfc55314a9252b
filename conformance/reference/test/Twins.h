// A faulty program, and a well-defined twin that differs from it only at `$`.
#pragma once

#include "conformance/reference/test/Programs.h"

namespace vksmith::reference::test {

struct Twins {
  const char *name;
  std::string program;
  const char *faulty, *sound, *message;
};

class Faults : public testing::TestWithParam<Twins> {};

} // namespace vksmith::reference::test
