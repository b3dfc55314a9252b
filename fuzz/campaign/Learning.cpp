#include "fuzz/campaign/Learning.h"

#include "fuzz/campaign/Narrower.h"
#include "fuzz/campaign/ProfileFile.h"
#include "support/Debug.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::campaign {
namespace {

using enum ElementType;
using llvm::StringRef;

constexpr uint64_t kProbeSeed = 0;

/// For a compiler that takes nearly every op. None rests on a promise that MLIR does not make.
constexpr ConstructSet kFurtherConstructs = [] {
  using enum Construct;
  return ConstructSet{LongVectors,           MultiDimVectors,      BroadcastFromVector,
                      MaskedReduction,       GpuAddressSpaces,     PrivateAlloc,
                      PrivateAttributions,   WorkgroupGlobals,     MemrefResults,
                      WorkgroupAttributions, AllReduceRegion,      UniformReductions,
                      RoundingModes,         VectorSubgroupReduce, VectorInputsAndOutputs};
}();

/// `body` makes %y of %x, both of `type`.
std::string programWith(ElementType type, StringRef body) {
  return llvm::formatv(R"(
memref.global "private" @buffer : memref<8x{0}> = dense<{2}>
func.func @main() {{
  %one = arith.constant 1 : index
  %eight = arith.constant 8 : index
  %buffer = memref.get_global @buffer : memref<8x{0}>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
             threads(%tx, %ty, %tz) in (%sx = %eight, %sy = %one, %sz = %one) {{
    %x = memref.load %buffer[%tx] : memref<8x{0}>
    %y = {1}
    memref.store %y, %buffer[%tx] : memref<8x{0}>
    gpu.terminator
  }
  return
})",
                       nameOf(type), body, isFloat(type) ? "1.0" : "1");
}

std::string programOn(ElementType type) {
  StringRef op = isFloat(type) ? "arith.addf" : type == I1 ? "arith.andi" : "arith.addi";
  return programWith(type, llvm::formatv("{0} %x, %x : {1}", op, nameOf(type)).str());
}

class Learner {
public:
  Learner(generator::Options given, Probe probe) : options(std::move(given)), probe(probe) {}

  void learnTarget();
  void learnOps();
  void avoidWhatIsRefused();

  generator::Options options;
  Profile &profile = options.profile;

private:
  bool refuses(const std::string &program) { return probe(program).kind == Answer::Refuses; }
  std::string programOf(llvm::ArrayRef<std::string> ops) const;
  void sortOut(std::vector<std::string> ops);
  void widen();

  Probe probe;
  const std::map<std::string, generator::Gene> statements = generator::plainStatements(profile);
  Narrower narrower{profile};
  std::vector<std::string> taken, refused;
};

/// A narrow type that the compiler cannot hold natively is still tried, under a target without it.
void Learner::learnTarget() {
  kAllTypes.without(kPlainTypes | ElementTypeSet{I1}).forEach([&](ElementType type) {
    if (!lacksArithmetic(type, options.target) && refuses(programOn(type)))
      for (std::optional<Feature> feature : {infoOf(type).arithmetic, infoOf(type).storage})
        if (feature)
          profile.features.set(*feature, false);
  });
  if (refuses(programOn(I1)))
    for (const char *op : {"memref.load", "memref.store"})
      profile.ops.listed[op].set(I1, false);
  if (options.target.has(Feature::SubgroupArithmetic) &&
      refuses(programWith(I32, "gpu.subgroup_reduce add %x : (i32) -> i32")))
    profile.maxSpirvMinor = 0;
}

std::string Learner::programOf(llvm::ArrayRef<std::string> ops) const {
  generator::Options plain = options;
  Mix &mix = plain.profile.mix;
  plain.profile.types = kPlainTypes;
  // A conversion folds an op on constants, though it may have no pattern for it.
  mix.skewedPercent = 100;
  mix.mlPercent = 0;
  mix.constantPercents = mix.vectorPercents = {0};
  mix.vectorShapes = {{4}};
  mix.severalKernelsPercent = mix.explicitBindingsPercent = 0;
  mix.bufferFormKernelPercent = mix.laterSpirvPercent = 0;
  generator::Genome genome;
  for (const std::string &op : ops) {
    plain.profile.ops.listed[op] = kAllTypes;
    genome.statements.push_back(statements.at(op));
  }
  return generator::generate(genome, plain);
}

/// Tries the ops together, and one by one only if a refusal names none of them.
void Learner::sortOut(std::vector<std::string> ops) {
  while (!ops.empty()) {
    std::string program = programOf(ops);
    std::erase_if(ops, [&](const std::string &op) { return !StringRef(program).contains(op); });
    Answer answer = ops.empty() ? Answer() : probe(program);
    if (answer.kind != Answer::Refuses)
      return llvm::append_range(taken, ops);
    Complaint complaint(answer.diagnostic);
    if (narrower.dropConstruct(complaint))
      continue;
    if (std::erase(ops, complaint.op) != 0) {
      refused.push_back(complaint.op);
      profile.ops.listed.erase(complaint.op);
    } else if (!narrower.avoidOp(complaint)) {
      break;
    }
  }
  if (ops.size() == 1)
    return refused.push_back(ops.front());
  for (const std::string &op : ops)
    sortOut({op});
}

void Learner::learnOps() {
  constexpr size_t kGroup = 12, kRefusedOneIn = 10;
  std::vector<std::string> ops;
  for (const std::string &op : llvm::make_first_range(statements))
    if (!isIndispensable(op))
      ops.push_back(op);
  for (llvm::ArrayRef<std::string> rest = ops; !rest.empty();
       rest = rest.drop_front(std::min(kGroup, rest.size())))
    sortOut(rest.take_front(kGroup).vec());
  for (const std::string &op : taken)
    profile.ops.listed.try_emplace(op, kAllTypes);
  if (refused.size() * kRefusedOneIn < taken.size())
    widen();
  for (const std::string &op : refused)
    profile.ops.listed.erase(op);
}

void Learner::widen() {
  profile.constructs = profile.constructs | kFurtherConstructs;
  for (const auto &[op, statement] : generator::plainStatements(profile))
    if (!isIndispensable(op))
      profile.ops.listed[op] = kAllTypes;
  profile.reductionKinds = fullProfile().reductionKinds;
  profile.atomicKinds = fullProfile().atomicKinds;
  profile.mix.vectorShapes = Mix().vectorShapes;
  profile.rejections = {};
}

/// Draws cases as the campaign will, until few are refused.
void Learner::avoidWhatIsRefused() {
  constexpr uint64_t kMostCases = 300, kMostCrashes = 30;
  constexpr ptrdiff_t kWindow = 60, kFewRefusals = 2;
  std::vector<bool> wasRefused;
  auto isSettled = [&] {
    return std::ssize(wasRefused) >= kWindow &&
           std::count(wasRefused.end() - kWindow, wasRefused.end(), true) <= kFewRefusals;
  };
  for (uint64_t index = 0, crashes = 0;
       index < kMostCases && crashes < kMostCrashes && !isSettled(); ++index) {
    generator::Choices choices(kProbeSeed, index);
    std::string program = generator::generate(choices, options);
    Answer answer = probe(program);
    if (answer.kind == Answer::OutOfTime)
      return;
    crashes += answer.kind == Answer::Crashes;
    wasRefused.push_back(answer.kind == Answer::Refuses);
    if (answer.kind == Answer::Takes)
      narrower.noteTaken(program);
    if (answer.kind != Answer::Refuses)
      continue;
    Complaint complaint(answer.diagnostic);
    VKSMITH_LOG("learning", index << ": " << complaint.text);
    if (!narrower.dropConstruct(complaint) && !narrower.avoidOp(complaint))
      narrower.noteUnexplained(program);
  }
}

} // namespace

std::optional<Profile> learnProfile(generator::Options options, Probe probe) {
  constexpr int kAvoidPercent = 95;
  if (probe(programOn(I32)).kind != Answer::Takes)
    return std::nullopt;
  // The profile is the compiler's, whatever one campaign leaves out.
  options.families.clear();
  options.avoided.clear();
  options.size = generator::Options().size;
  options.profile.optionalPasses.clear();
  options.profile.rejections.avoidPercent = 100;
  Learner learner(std::move(options), probe);
  learner.learnTarget();
  learner.learnOps();
  if (probe(programOn(I32)).kind == Answer::OutOfTime)
    return std::nullopt;
  learner.avoidWhatIsRefused();
  learner.profile.rejections.avoidPercent = kAvoidPercent;
  return learner.profile;
}

} // namespace vksmith::campaign
