#include "fuzz/campaign/Narrower.h"

#include "fuzz/campaign/ProfileFile.h"
#include "fuzz/generator/OpTable.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

namespace vksmith::campaign {

using llvm::StringRef;

/// How a construct shows in the line that a compiler objects to.
constexpr std::pair<Construct, const char *> kSigns[] = {
    {Construct::ExactFlags, "expected.*\n.* exact :"},
    {Construct::TruncationFlags, "expected.*\n.*arith.trunci .*overflow<"},
    {Construct::UnsignedLoops, "expected.*\n.*scf.for unsigned"},
    {Construct::StridedArguments, "\n.*gpu.(launch_)?func .*strided<"},
    {Construct::ExplicitBindings, "\n.*gpu.func .*interface_var_abi"}};

Complaint::Complaint(StringRef diagnostic) {
  static const llvm::Regex kOp("[a-z]+\\.[a-z_][a-z0-9_.]*");
  auto [message, rest] = diagnostic.split("error: ").second.split('\n');
  StringRef line = rest.split('\n').first;
  text = (message + "\n" + line).str();
  // A conversion's own cast stands at the user of the value that it could not convert.
  if (llvm::SmallVector<StringRef> groups;
      !message.contains("unrealized_conversion_cast") &&
      (kOp.match(line, &groups) || kOp.match(message, &groups)))
    op = groups[0];
  types = ElementTypeSet::where([&](ElementType type) {
    return llvm::Regex(llvm::formatv("[ x<(]{0}($|[ >,)])", nameOf(type)).str()).match(line);
  });
}

bool Narrower::dropConstruct(const Complaint &complaint) {
  for (auto [construct, sign] : kSigns)
    if (profile.constructs.has(construct) &&
        llvm::Regex(sign, llvm::Regex::Newline).match(complaint.text)) {
      profile.constructs.set(construct, false);
      return true;
    }
  return false;
}

bool Narrower::avoidOnTypes(const std::string &op, ElementTypeSet types) {
  if (ElementTypeSet &avoided = profile.rejections.ops.listed[op]; !avoided.hasAll(types)) {
    avoided = avoided | types;
    return true;
  }
  // An op that turns up though it is avoided is written around others, and must go altogether.
  if (isIndispensable(op) || !profile.ops.of(op).hasAny(types))
    return false;
  profile.ops.listed[op] = profile.ops.of(op).without(types);
  return true;
}

/// Pipelines convert math in a pass of its own, so its emulation fails for all of its ops at once.
bool Narrower::avoidEmulated(const std::string &op, ElementType type) {
  constexpr int kRefusalsOfAllMath = 2;
  OpTypes &avoided = profile.rejections.opsWithoutArithmetic;
  if (widthOf(type) >= 32 || type == ElementType::I1 || avoided.has(op, type))
    return false;
  avoided.listed[op].set(type);
  if (op.starts_with("math.") && ++refusalsOfMath[type] == kRefusalsOfAllMath)
    for (const std::string &other : llvm::make_first_range(profile.ops.listed))
      if (other.starts_with("math."))
        avoided.listed[other].set(type);
  return true;
}

bool Narrower::avoidOp(const Complaint &complaint) {
  constexpr int kRefusalsOfAnyType = 5;
  const std::string &op = complaint.op;
  if (!generator::isInOpTable(op))
    return false;
  ElementTypeSet types = complaint.types.without(kPlainTypes);
  if (!isIndispensable(op) && (types.empty() || ++refusalsByOp[op] >= kRefusalsOfAnyType))
    return avoidOnTypes(op, kAllTypes);
  bool mayBeEmulation = false;
  types.forEach([&](ElementType type) { mayBeEmulation |= avoidEmulated(op, type); });
  return mayBeEmulation || avoidOnTypes(op, types);
}

void Narrower::noteTaken(StringRef program) {
  for (const std::string &op : llvm::make_first_range(profile.ops.listed))
    tallies[op].taken += program.contains(op);
}

void Narrower::noteUnexplained(StringRef program) {
  constexpr int kFewestRefusals = 4;
  constexpr double kLeastShare = 0.35;
  std::pair<double, std::string> likeliest;
  for (const std::string &op : llvm::make_first_range(profile.ops.listed)) {
    Tally &tally = tallies[op];
    if (program.contains(op) && ++tally.unexplained >= kFewestRefusals && !isIndispensable(op))
      likeliest = std::max(
          likeliest,
          {static_cast<double>(tally.unexplained) / (tally.unexplained + tally.taken), op});
  }
  if (likeliest.first < kLeastShare)
    return;
  avoidOnTypes(likeliest.second, kAllTypes);
  for (Tally &tally : llvm::make_second_range(tallies))
    tally.unexplained = 0;
}

} // namespace vksmith::campaign
