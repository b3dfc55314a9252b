#include "conformance/transform/Pipeline.h"

#include "llvm/ADT/StringExtras.h"

namespace vksmith::transform {
namespace {

using llvm::StringRef;

class Parser {
public:
  explicit Parser(StringRef text) : whole(text), rest(text) {}

  llvm::Expected<std::vector<Step>> parse() {
    do {
      if (llvm::Error error = parseElement())
        return error;
      while (!anchors.empty() && take(")"))
        anchors.pop_back();
    } while (take(","));
    if (!rest.empty())
      return complain("expected ','");
    if (!anchors.empty())
      return complain("expected ')'");
    return std::move(steps);
  }

private:
  bool take(StringRef token) {
    rest = rest.ltrim();
    return rest.consume_front(token);
  }

  llvm::Error complain(const llvm::Twine &what) const {
    return llvm::createStringError(
        what + " at column " + llvm::Twine(whole.size() - rest.size() + 1) + " of '" + whole + "'");
  }

  /// Any anchors that open here, and then one pass.
  llvm::Error parseElement() {
    constexpr size_t kMaxDepth = 16;
    while (anchors.size() < kMaxDepth) {
      rest = rest.ltrim();
      StringRef name = rest.take_until(
          [](char c) { return llvm::isSpace(c) || StringRef(",(){}").contains(c); });
      if (name.ltrim('-').empty())
        return complain("expected the name of a pass");
      rest = rest.drop_front(name.size());
      if (!take("("))
        return parsePass(name);
      anchors.push_back(name.str());
    }
    return complain("it nests too deeply");
  }

  llvm::Error parsePass(StringRef name) {
    // People paste mlir-opt's flags, and whole values of its --pass-pipeline.
    Step &step = steps.emplace_back(Step{anchors, name.ltrim('-').str()});
    if (!anchors.empty() && anchors.front() == "builtin.module")
      step.anchors.erase(step.anchors.begin());
    if (!take("{"))
      return llvm::Error::success();
    size_t depth = 1;
    StringRef options = rest.take_until([&](char c) {
      depth += (c == '{') - (c == '}');
      return depth == 0;
    });
    rest = rest.drop_front(options.size());
    step.options = options.trim();
    std::ranges::replace_if(step.options, llvm::isSpace, ' ');
    return take("}") ? llvm::Error::success() : complain("expected '}'");
  }

  StringRef whole, rest;
  std::vector<std::string> anchors;
  std::vector<Step> steps;
};

} // namespace

std::string Step::str() const {
  std::string text;
  for (const std::string &anchor : anchors)
    text += anchor + "(";
  text += options.empty() ? pass : pass + "{" + options + "}";
  return text.append(anchors.size(), ')');
}

llvm::Expected<std::vector<Step>> parsePipeline(StringRef text) { return Parser(text).parse(); }

} // namespace vksmith::transform
