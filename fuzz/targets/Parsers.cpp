#include "fuzz/guided/Parsers.h"

#include "llvm/Support/raw_ostream.h"

extern "C" int LLVMFuzzerInitialize(const int *argc, char ***argv) {
  if (*argc != 2 || std::string_view((*argv)[1]) != "--help")
    return 0;
  llvm::outs() << "Fuzzes vksmith's own parsers. It has only libFuzzer's flags, which -help=1 lists"
               << "\n\nExample: " << (*argv)[0] << " my-corpus -max_total_time=60\n";
  llvm::outs().flush();
  std::_Exit(EXIT_SUCCESS);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  vksmith::guided::runParser({data, size});
  return 0;
}
