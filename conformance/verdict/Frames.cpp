#include "conformance/verdict/Frames.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Regex.h"

namespace vksmith {
namespace {

using llvm::StringRef;

std::string functionOf(StringRef symbol) {
  std::string demangled = llvm::demangle(symbol), name;
  int depth = 0;
  for (StringRef rest = demangled; !rest.empty(); rest = rest.drop_front()) {
    if (rest.consume_front("(anonymous namespace)::") && rest.empty())
      break;
    char c = rest.front();
    if (c == '(' && depth == 0)
      break;
    depth += c == '<';
    if (depth == 0)
      name += c;
    depth -= c == '>' && depth > 0;
  }
  // A template's name starts with its return type.
  return name.substr(name.rfind(' ') + 1);
}

bool onlyReports(StringRef function) {
  return function == kUnnamedFrame || !function.contains("::") ||
         llvm::any_of(llvm::ArrayRef<StringRef>{"llvm::sys::", "llvm::report_",
                                                "llvm::llvm_unreachable",
                                                "std::", "__gnu_cxx::", "__cxxabiv1::"},
                      [&](StringRef prefix) { return function.starts_with(prefix); });
}

/// What all code uses to build and read IR. Its caller is the one at fault.
bool isPlumbing(StringRef function) {
  return llvm::any_of(
      llvm::ArrayRef<StringRef>{"llvm::", "mlir::detail::", "mlir::Operation::",
                                "mlir::OpBuilder::", "mlir::Value::", "mlir::Type::"},
      [&](StringRef prefix) { return function.starts_with(prefix); });
}

/// Many passes call these: the hooks of one op, and the steps of one analysis.
bool isShared(StringRef function) {
  if (function.contains("Analysis::visit"))
    return !function.contains("Abstract");
  return !function.starts_with("mlir::Op") && !function.contains("Interface") &&
         (function.ends_with("Op::fold") || function.ends_with("Op::canonicalize") ||
          function.contains("Op::inferResultRanges"));
}

} // namespace

std::vector<std::string> framesOfSymbols(StringRef lines) {
  constexpr size_t kMostFrames = 6;
  std::vector<std::string> frames;
  bool followsUnnamed = false;
  for (StringRef symbol : llvm::split(lines.trim(), '\n')) {
    std::string function = functionOf(symbol);
    if (frames.empty() && onlyReports(function)) {
      followsUnnamed = function == kUnnamedFrame;
      continue;
    }
    if (std::exchange(followsUnnamed, false))
      frames.emplace_back(kUnnamedFrame);
    if (frames.size() < kMostFrames && (frames.empty() || frames.back() != function))
      frames.push_back(std::move(function));
  }
  return frames;
}

std::vector<std::string> framesInStackDump(StringRef output) {
  // With llvm-symbolizer, and without it.
  static const llvm::Regex kFrame(
      "^ *#[0-9]+ 0x[0-9a-f]+ (.*)$|^[0-9]+ +[^ ]+ +0x[0-9a-f]+ ?(.*)$");
  std::string lines;
  for (StringRef line : llvm::split(output, '\n')) {
    llvm::SmallVector<StringRef> groups;
    if (!kFrame.match(line, &groups))
      continue;
    StringRef function = groups[1].empty() ? groups[2] : groups[1];
    bool isNamed = !function.empty() && !function.starts_with("(/");
    lines += (isNamed ? function.split(" + ").first.split(" (/").first : StringRef(kUnnamedFrame))
                 .str() +
             "\n";
  }
  return framesOfSymbols(lines);
}

std::pair<std::string, bool> crashSiteOf(llvm::ArrayRef<std::string> frames) {
  if (const auto *hook = llvm::find_if(frames, isShared); hook != frames.end())
    return {*hook, true};
  // Below a function with no symbol lie only the drivers that called it.
  frames = frames.take_until([](StringRef frame) { return frame == kUnnamedFrame; });
  const auto *telling = llvm::find_if_not(frames, isPlumbing);
  return {telling != frames.end() ? *telling : frames.empty() ? "" : frames.front(), false};
}

} // namespace vksmith
