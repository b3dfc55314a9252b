#include "conformance/toolchain/OptTool.h"

#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace vksmith::toolchain {
namespace {

using llvm::StringRef;

std::string withEachTool(StringRef command, llvm::function_ref<std::string(StringRef)> rewrite) {
  std::string text;
  const char *done = command.begin();
  for (StringRef tool : optToolsIn(command)) {
    text += StringRef(done, tool.begin() - done).str() + rewrite(tool);
    done = tool.end();
  }
  return text.append(done, command.end());
}

/// A header has "Name (flag)" up to MLIR 22, and "Name: flag{options}" in later versions.
StringRef passInHeader(StringRef header) {
  header = header.split(" ('").first.split(" //-").first.split('{').first;
  return header.consume_back(")") ? header.rsplit('(').second : header.rsplit(": ").second;
}

} // namespace

std::vector<StringRef> optToolsIn(StringRef command) {
  static const llvm::Regex kWord(R"(('[^']*'|"[^"]*"|[^][:space:]|;&<>()'"])+)");
  static const llvm::Regex kOptTool(R"(^[^-=][^=|]*-opt(-[0-9]+)?['"]?$)");
  std::vector<StringRef> tools;
  for (llvm::SmallVector<StringRef> groups; kWord.match(command, &groups);) {
    StringRef word = groups.front();
    if (kOptTool.match(word) && !word.contains("spirv-opt"))
      tools.push_back(word);
    command = command.drop_front(word.end() - command.begin());
  }
  return tools;
}

std::string withOptFlags(StringRef command, StringRef flags) {
  auto append = [&](StringRef text) { return (text + " " + flags).str(); };
  return optToolsIn(command).empty() ? append(command) : withEachTool(command, append);
}

std::vector<PassInput> passInputsIn(StringRef errors) {
  std::vector<PassInput> inputs;
  for (StringRef dump : llvm::drop_begin(llvm::split(errors, "// -----// IR Dump Before "))) {
    auto [header, rest] = dump.split('\n');
    // Whatever the pass itself printed follows the module.
    size_t end = rest.find('\n', rest.find("\n})") + 1);
    if (StringRef pass = passInHeader(header); !pass.empty())
      inputs.push_back({pass.str(), rest.take_front(end).str() + "\n"});
  }
  return inputs;
}

std::string asRunLine(StringRef command) {
  static const llvm::Regex kMlirOpt(R"((^|/)mlir-opt(-[0-9]+)?['"]?$)");
  std::string line = withEachTool(replaced(command, "%", "%%"), [](StringRef tool) {
    return kMlirOpt.match(tool) ? "mlir-opt" : tool.str();
  });
  line = replaced(line, "{output}", "-");
  if (command.contains("{input}"))
    return replaced(line, "{input}", "%s");
  StringRef afterTool = line;
  return afterTool.consume_front("mlir-opt ") ? "mlir-opt %s " + afterTool.str()
                                              : "cat %s | " + line;
}

} // namespace vksmith::toolchain
