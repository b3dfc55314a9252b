#include "fuzz/targets/Programs.h"

extern "C" int LLVMFuzzerInitialize(int *argc, char ***argv) {
  return vksmith::targets::initialize(*argc, *argv, vksmith::guided::Tested::Lowering);
}
