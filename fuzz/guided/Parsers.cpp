#include "fuzz/guided/Parsers.h"

#include "conformance/drivers/Complaints.h"
#include "conformance/process/Protocol.h"
#include "conformance/results/Baseline.h"
#include "conformance/results/Journal.h"
#include "conformance/results/StoredFinding.h"
#include "conformance/results/Summary.h"
#include "conformance/spirv/Instructions.h"
#include "conformance/transform/Pipeline.h"
#include "conformance/transform/catalogue/Entries.h"
#include "conformance/verdict/Frames.h"
#include "conformance/verdict/Signature.h"
#include "fuzz/campaign/ProfileFile.h"
#include "fuzz/generator/Generator.h"
#include "lowering/KernelInterface.h"
#include "lowering/TargetEnv.h"
#include "lowering/forms/Module.h"
#include "runtime/Reflection.h"
#include "support/Npy.h"

#include "llvm/ADT/StringExtras.h"

namespace vksmith::guided {
namespace {

using llvm::StringRef;

template <typename Word>
std::vector<Word> wordsOf(StringRef bytes) {
  std::vector<Word> words(bytes.size() / sizeof(Word));
  std::copy_n(bytes.data(), words.size() * sizeof(Word), reinterpret_cast<char *>(words.data()));
  return words;
}

template <typename T>
bool isAccepted(llvm::Expected<T> parsed) {
  return !llvm::errorToBool(parsed.takeError());
}

bool parseSpirv(StringRef bytes) {
  std::vector<uint32_t> words = wordsOf<uint32_t>(bytes);
  return !spirv_eval::instructionsOf(words).empty() && runtime::reflect(words, "kernel");
}

/// A print site's description, a newline, and the buffer that a kernel left.
bool parsePrints(StringRef bytes) {
  auto [description, buffer] = bytes.split('\n');
  runtime::Result<runtime::PrintRecord> site = runtime::parsePrintSite(description);
  if (!site)
    return false;
  auto records = runtime::decodePrintBuffer(wordsOf<uint32_t>(buffer), {&*site, 1});
  if (records && !records->empty())
    runtime::formatRecord(records->back());
  return static_cast<bool>(records);
}

/// The numbers that a gpu.binary carries, read as each of its attributes.
bool parseKernelMetadata(StringRef bytes) {
  // A context keeps every attribute that it has seen.
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  mlir::Builder builder(&context);
  mlir::Attribute numbers = builder.getDenseI32ArrayAttr(wordsOf<int32_t>(bytes));
  mlir::OwningOpRef<mlir::ModuleOp> holder = mlir::ModuleOp::create(builder.getUnknownLoc());
  lowering::KernelInterface().writeTo(*holder);
  (*holder)->setAttr((*holder)->getAttrs().front().getName(), numbers);
  llvm::SmallVector<mlir::Type> arguments = {
      mlir::MemRefType::get({mlir::ShapedType::kDynamic}, builder.getF32Type()),
      builder.getI64Type()};
  auto interface = lowering::KernelInterface::readFrom(*holder, arguments);
  return lowering::decodeTarget(numbers) || !interface.bindsElementCount;
}

bool parseGenome(StringRef bytes) {
  return isAccepted(generator::decode({bytes.bytes_begin(), bytes.size()}));
}

/// What a run writes back must parse too.
bool parseBaseline(StringRef text) {
  auto parsed = llvm::expectedToOptional(results::Baseline::parse(text, "baseline"));
  if (parsed && !isAccepted(results::Baseline::parse(parsed->text(), "rewritten")))
    llvm::reportFatalInternalError("a baseline does not survive being rewritten");
  return parsed.has_value();
}

bool parsePatterns(StringRef text) { return isAccepted(results::Patterns::parse(text, "skips")); }
bool parseJournal(StringRef text) { return isAccepted(results::parseJournal(text, "journal")); }
bool parseHistory(StringRef text) { return isAccepted(results::parseHistory(text)); }
bool parseFinding(StringRef text) { return isAccepted(results::parseFinding(text)); }

bool parseKnownFaults(StringRef text) { return isAccepted(drivers::parseKnownFaults(text)); }

/// A flag and its value on each line, with '=' between. What they print must parse too.
bool parseOptions(StringRef text) {
  toolchain::Arguments arguments;
  for (StringRef line : llvm::split(text.rtrim('\n'), '\n'))
    // That one would read a file.
    if (!line.starts_with("--known-faults"))
      arguments.emplace_back(line.split('='));
  auto options = llvm::expectedToOptional(toolchain::fromArguments(arguments));
  if (options && !isAccepted(toolchain::fromArguments(toArguments(*options))))
    llvm::reportFatalInternalError("options do not survive being sent to a worker");
  return options.has_value();
}

bool parseQuestion(StringRef bytes) { return wire::decode<process::Question>(bytes).has_value(); }

bool parseResult(StringRef bytes) {
  std::optional<CheckResult> result = wire::decode<CheckResult>(bytes);
  return result && !(signatureOf(*result) + result->message()).empty();
}

/// Each step that it prints must parse as itself.
bool parsePassPipeline(StringRef text) {
  auto steps = llvm::expectedToOptional(transform::parsePipeline(text));
  for (const transform::Step &step : steps.value_or(std::vector<transform::Step>()))
    if (!isAccepted(transform::parsePipeline(step.str())))
      llvm::reportFatalInternalError("a step of a pipeline does not survive being printed");
  return steps.has_value();
}

bool parseCatalogue(StringRef text) { return isAccepted(transform::parseEntries(text)); }
bool parseStackDump(StringRef text) {
  return !topFramesInStackDump(text).empty() && !crashSiteOf(framesInStackDump(text)).first.empty();
}

bool parseProfile(StringRef text) {
  auto profile = llvm::expectedToOptional(campaign::parseProfile(text, "profile"));
  if (profile && !isAccepted(campaign::parseProfile(campaign::printProfile(*profile), "printed")))
    llvm::reportFatalInternalError("a profile does not survive being printed");
  return profile.has_value();
}

bool parseEditableSpirv(StringRef bytes) {
  auto module = llvm::expectedToOptional(forms::Module::parse(wordsOf<uint32_t>(bytes)));
  return module && !module->write().empty();
}

bool parseArray(StringRef bytes) { return isAccepted(npy::parse(bytes)); }
bool parseComplaint(StringRef text) { return drivers::complaintIn(text).has_value(); }

constexpr std::pair<char, bool (*)(StringRef)> kParsers[] = {
    {'s', parseSpirv},       {'p', parsePrints},       {'k', parseKernelMetadata},
    {'g', parseGenome},      {'b', parseBaseline},     {'x', parsePatterns},
    {'j', parseJournal},     {'f', parseFinding},      {'h', parseHistory},
    {'d', parseKnownFaults}, {'o', parseOptions},      {'q', parseQuestion},
    {'r', parseResult},      {'t', parsePassPipeline}, {'c', parseCatalogue},
    {'u', parseStackDump},   {'l', parseProfile},      {'m', parseEditableSpirv},
    {'v', parseComplaint},   {'n', parseArray},
};

} // namespace

bool runParser(std::span<const uint8_t> bytes) {
  StringRef text = llvm::toStringRef({bytes.data(), bytes.size()});
  for (auto [letter, parse] : kParsers)
    if (text.starts_with(letter))
      return parse(text.drop_front());
  return false;
}

} // namespace vksmith::guided
