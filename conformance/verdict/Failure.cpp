#include "conformance/verdict/Failure.h"

#include "support/Json.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith {
namespace {

struct Words {
  llvm::StringLiteral key, wording;
};

constexpr Words kReasons[] = {
#define REASON(enumerator, key, wording) {key, wording},
#include "conformance/verdict/Reasons.def"
};

/// What runs in each stage. The keys are as fixed as those of the reasons.
constexpr Words kStages[countOf(Stage())] = {{"MLIR's parser ", "MLIR's parser "},
                                             {"the pass ", "the compiler "},
                                             {"the compiler ", "the compiler "},
                                             {"the validator ", "the validator "},
                                             {"vksmith's reference ", "vksmith's reference "},
                                             {"the driver ", "the driver "}};

bool endedAProcess(Reason reason) {
  return reason == Reason::Crashed || reason == Reason::Exited || reason == Reason::TimedOut ||
         reason == Reason::OutgrewMemory || reason == Reason::Flooded;
}

std::string spell(const Failure &failure, llvm::StringLiteral Words::*form) {
  std::string text = (kReasons[static_cast<size_t>(failure.reason)].*form).str();
  if (size_t gap = text.find("{}"); gap != std::string::npos)
    text.replace(gap, 2, failure.detail);
  if (endedAProcess(failure.reason))
    text.insert(0, kStages[static_cast<size_t>(failure.stage)].*form);
  return validUtf8(text);
}

std::string describeWrongResult(const WrongResult &wrong) {
  std::string text = llvm::formatv("{0} element(s) differ after launch {1}, of @{2}", wrong.count,
                                   wrong.launch, wrong.kernel);
  for (const Difference &difference : wrong.differences) {
    text +=
        difference.argument
            ? llvm::formatv("\nargument {0}[{1}]", *difference.argument, difference.element).str()
            : "\nprinted";
    text += llvm::formatv(": got {0}, permitted {1}", difference.got, difference.permitted);
    if (!difference.storedBy.empty())
      text += llvm::formatv(", from {0} at {1}", difference.storedBy, difference.storedAt.str());
    else if (difference.argument)
      text += ", which no op should have stored to";
  }
  return text;
}

std::string describeReason(const Failure &failure) {
  if (failure.reason == Reason::WrongResult)
    return describeWrongResult(failure.wrongResult);
  std::string text = spell(failure, &Words::wording);
  if (failure.stage == Stage::Transform && !endedAProcess(failure.reason) && !failure.pass.empty())
    return failure.pass + (failure.pattern.empty() ? "" : ", pattern " + failure.pattern) + ": " +
           text;
  if (endedAProcess(failure.reason) && !failure.pass.empty())
    text +=
        ", in " + failure.pass + (failure.pattern.empty() ? "" : ", pattern " + failure.pattern);
  return text;
}

std::string firstLineOf(llvm::StringRef text) { return text.split('\n').first.str(); }

} // namespace

size_t countOf(Reason) { return std::size(kReasons); }

bool namesSpirvRule(Reason reason) { return reason > Reason::IndexOutOfBounds; }

std::string Place::str() const {
  std::string text = file;
  if (line != 0)
    text += ":" + std::to_string(line);
  if (column != 0)
    text += ":" + std::to_string(column);
  return text;
}

std::string Failure::summary() const { return firstLineOf(describeReason(*this)); }

std::string Failure::describe() const {
  std::string text = (place.empty() ? "" : place.str() + ": ") + describeReason(*this);
  if (!frames.empty())
    text += "\nat " + llvm::join(frames, ", from ");
  if (stage == Stage::Transform && !steps.empty() && steps != std::vector{pass} && !pass.empty())
    text += "\nunder --transform=" + llvm::join(steps, ",");
  return text + (notes.empty() ? "" : "\n" + validUtf8(notes));
}

std::string Failure::key() const { return firstLineOf(spell(*this, &Words::key)); }

} // namespace vksmith
