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

bool isOfCrashReport(StringRef function) {
  return llvm::is_contained({"SignalHandler", "abort", "raise", "__assert_fail", "__restore_rt"},
                            function) ||
         llvm::any_of(llvm::ArrayRef<StringRef>{"llvm::sys::", "llvm::report_",
                                                "llvm::llvm_unreachable",
                                                "std::", "__gnu_cxx::", "__cxxabiv1::"},
                      [&](StringRef prefix) { return function.starts_with(prefix); });
}

bool onlyReports(StringRef function) {
  return function == kUnnamedFrame || !function.contains("::") || isOfCrashReport(function);
}

struct DumpedFrame {
  /// The file's name has no folders. Either it or the symbol may be missing.
  StringRef address, file, symbol;
};

std::vector<DumpedFrame> dumpedFramesIn(StringRef output) {
  static const llvm::Regex kSymbolized("^ *#[0-9]+ 0x([0-9a-f]+) (.*)$");
  static const llvm::Regex kPlain("^[0-9]+ +([^ ]+) +0x([0-9a-f]+) ?(.*)$");
  std::vector<DumpedFrame> frames;
  for (StringRef line : llvm::split(output, '\n')) {
    if (llvm::SmallVector<StringRef> groups; kSymbolized.match(line, &groups)) {
      // The symbol is followed by "(/file+offset)", or with debug information by "/source:line".
      StringRef text = groups[2], symbol = text.take_front(text.find("(/"));
      StringRef file = text.substr(symbol.size()).rsplit('/').second.rsplit('+').first;
      frames.push_back({groups[1], file, symbol.split(" /").first.trim()});
    } else if (kPlain.match(line, &groups)) {
      frames.push_back({groups[2], groups[1], groups[3].split(" + ").first});
    }
  }
  return frames;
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
  std::string lines;
  for (const DumpedFrame &frame : dumpedFramesIn(output))
    lines += (frame.symbol.empty() ? StringRef(kUnnamedFrame) : frame.symbol).str() + "\n";
  return framesOfSymbols(lines);
}

std::vector<std::string> topFramesInStackDump(StringRef output) {
  constexpr size_t kFrames = 2, kPageDigits = 3, kMostFramesOfHandler = 5;
  std::vector<DumpedFrame> dumped = dumpedFramesIn(output);
  // The signal handler was called from the C library, and may have no symbol either.
  auto isInLibc = [](const DumpedFrame &frame) { return frame.file.starts_with("libc.so"); };
  llvm::ArrayRef<DumpedFrame> rest = dumped;
  if (llvm::any_of(rest.take_front(kMostFramesOfHandler), [&](const DumpedFrame &frame) {
        return isInLibc(frame) && !frame.symbol.starts_with("__libc_start");
      }))
    rest = rest.drop_until(isInLibc);
  std::vector<std::string> top;
  for (const DumpedFrame &frame : rest) {
    std::string function = functionOf(frame.symbol);
    if (isInLibc(frame) || isPlumbing(function) || isOfCrashReport(function))
      continue;
    top.push_back(function.empty()
                      ? (frame.file + "+0x..." + frame.address.take_back(kPageDigits)).str()
                      : function);
    if (top.size() == kFrames)
      break;
  }
  return top;
}

std::vector<std::string> driverFramesOf(llvm::ArrayRef<std::string> frames) {
  // Below a kernel's own code there is only what every launch has.
  if (frames.empty() || frames.front() == kUnnamedFrame)
    return {};
  return frames.drop_while([](llvm::StringRef frame) {
    return frame.starts_with("libc.so") || frame.starts_with("libstdc++") ||
           llvm::is_contained({"raise", "gsignal", "abort", "__assert_fail", "pthread_kill"},
                              frame);
  });
}

bool isCrashOnDamagedIr(llvm::ArrayRef<std::string> frames) {
  return !frames.empty() &&
         (frames.front() == kVerifierFrame || StringRef(frames.front()).contains("AsmPrinter"));
}

std::pair<std::string, bool> crashSiteOf(llvm::ArrayRef<std::string> frames) {
  if (const auto *hook = llvm::find_if(frames, isShared); hook != frames.end())
    return {*hook, true};
  // An op's accessor may have a helper with no symbol.
  if (frames.size() > 1 && frames[0] == kUnnamedFrame && StringRef(frames[1]).contains("Op::get"))
    return {frames[1], true};
  // Below a function with no symbol lie only the drivers that called it.
  frames = frames.take_until([](StringRef frame) { return frame == kUnnamedFrame; });
  const auto *telling = llvm::find_if_not(frames, isPlumbing);
  return {telling != frames.end() ? *telling : frames.empty() ? "" : frames.front(), false};
}

} // namespace vksmith
