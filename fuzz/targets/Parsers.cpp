#include "fuzz/guided/Parsers.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  vksmith::guided::runParser({data, size});
  return 0;
}
