#include "fuzz/triage/Buckets.h"

#include "conformance/profile/Profile.h"
#include "conformance/results/Run.h"
#include "conformance/transform/catalogue/Catalogue.h"
#include "conformance/verdict/Shape.h"
#include "conformance/verdict/Signature.h"
#include "conformance/verdict/SpirvCoverage.h"

#include "llvm/Support/FileSystem.h"

namespace vksmith::triage {
namespace {

/// A bucket's first failures are all reduced, and after that one in this many.
constexpr uint64_t kReducedOneIn = 8;

bool executesTrigger(const CheckResult &failure, const Finding &finding) {
  return llvm::any_of(finding.triggers, [&](llvm::StringRef trigger) {
    OpShape avoided = OpShape::parse(trigger);
    return failure.executed.contains(formKeyOf(trigger)) ||
           llvm::any_of(llvm::make_first_range(failure.executed), [&](llvm::StringRef text) {
             OpShape executed = OpShape::parse(text);
             return executed.op == avoided.op &&
                    (avoided.type.empty() || executed.type == avoided.type);
           });
  });
}

/// An op that fails alike on two ordinary types is taken to fail on all.
void addTriggers(Finding &finding, const std::set<std::string> &more) {
  auto ordinaryOp = [](llvm::StringRef trigger) {
    OpShape shape = OpShape::parse(trigger);
    return shape.type == "i1" || shape.isEmulated ? "" : shape.op;
  };
  for (const std::string &trigger : more) {
    std::string op = ordinaryOp(trigger);
    bool isSecondType =
        !op.empty() && llvm::any_of(finding.triggers, [&](const std::string &earlier) {
          return earlier != trigger && ordinaryOp(earlier) == op;
        });
    finding.triggers.insert(isSecondType ? op : trigger);
  }
}

} // namespace

llvm::Expected<std::map<std::string, results::StoredFinding>> readKnown(const std::string &folder) {
  if (!llvm::sys::fs::exists(folder + "/summary.json"))
    return llvm::createStringError(folder + " is no result folder: it has no summary.json");
  return results::readFindings(folder);
}

Finding bucketOf(const results::StoredFinding &stored, uint64_t count) {
  Finding finding;
  finding.key = stored.key;
  finding.formerKey = stored.fact(results::kFormerKey);
  finding.name = stored.name;
  finding.result.verdict = stored.verdict;
  finding.blame =
      stored.fact("blame") == nameOf(Blame::Compiler) ? Blame::Compiler : Blame::Unknown;
  finding.pass = stored.fact("pass");
  finding.isUnfinished = stored.isUnfinished();
  // The trigger of an unfinished one is a guess.
  if (!finding.isUnfinished)
    finding.triggers = stored.triggers;
  finding.places = stored.seenOn;
  finding.count = count;
  return finding;
}

Buckets::Buckets(const std::vector<Finding> &known) : known(known) {
  for (const Finding &finding : known) {
    byKey.emplace(finding.key, finding);
    std::set<std::string> &devices = knownOn[finding.key];
    if (finding.blame != Blame::Compiler)
      for (const std::string &place : finding.places)
        devices.emplace(results::deviceAt(place));
  }
}

bool Buckets::wasKnownOn(const Finding &finding, const std::string &device) const {
  auto devices = knownOn.find(finding.key);
  return devices != knownOn.end() && (devices->second.empty() || devices->second.contains(device));
}

void Buckets::rekey(const std::string &earlier, const std::string &key) {
  byKey.try_emplace(key, byKey.at(earlier));
  knownOn[key] = knownOn.at(earlier);
}

void Buckets::recognize(const Finding &finding) {
  if (auto earlier = byKey.find(finding.formerKey);
      earlier != byKey.end() && earlier->second.formerKey.empty() && !has(finding.key) &&
      knownOn.contains(earlier->first))
    rekey(finding.formerKey, finding.key);
}

/// A pattern or a stack settles the bucket. Without one, reduction may find a pattern, and is tried
/// ever less often while it finds nothing new.
Finding *Buckets::attributeToPass(const CheckResult &failure, const std::string &signature) {
  constexpr uint64_t kRestartsPerHang = 60;
  costByPass[failure.failure.pass] += failure.verdict == Verdict::Timeout
                                          ? kRestartsPerHang
                                          : failure.verdict == Verdict::CompilerCrash;
  auto bucket = byKey.find(signature);
  bool isSettled = !failure.failure.pattern.empty() || failure.verdict == Verdict::CompilerCrash ||
                   failure.verdict == Verdict::Timeout;
  if (Lead &lead = leads[signature]; bucket == byKey.end() || !isSettled) {
    if (++lead.count >= lead.nextReduced) {
      lead.nextReduced = 2 * lead.count;
      return nullptr;
    }
    bucket = byKey.find(lead.key);
  }
  if (bucket == byKey.end())
    return nullptr;
  ++bucket->second.count;
  return &bucket->second;
}

Finding *Buckets::likeliestFor(const CheckResult &failure, Filter applies) {
  std::string signature = signatureOf(failure);
  Finding *likeliest = nullptr;
  for (auto &[key, finding] : byKey) {
    bool matches =
        key == signature || (finding.result.verdict == failure.verdict &&
                             executesTrigger(failure, finding) && failure.failedInExecution());
    if (matches && (!applies || applies(finding)) &&
        (!likeliest || finding.count > likeliest->count))
      likeliest = &finding;
  }
  return likeliest;
}

Finding *Buckets::attribute(const CheckResult &failure, Filter applies) {
  if (failure.failure.stage == Stage::Transform)
    return attributeToPass(failure, signatureOf(failure));
  Finding *likeliest = likeliestFor(failure, applies);
  if (!likeliest || likeliest->count < kReducedOneIn || ++attributions % kReducedOneIn == 0)
    return nullptr;
  ++likeliest->count;
  return likeliest;
}

Finding *Buckets::steadyCauseOf(const Finding &flaky) {
  if (!flaky.isFlaky || !flaky.passOptions || flaky.pass.empty())
    return nullptr;
  for (Finding &bucket : llvm::make_second_range(byKey))
    if (bucket.pass == flaky.pass && bucket.blame == Blame::Compiler &&
        llvm::is_contained({Verdict::CompilerCrash, Verdict::InvalidIr}, bucket.result.verdict))
      return &bucket;
  return nullptr;
}

std::pair<Finding *, bool> Buckets::add(Finding finding) {
  auto [entry, isNew] = byKey.try_emplace(finding.key, finding);
  if (auto lead = leads.find(finding.metAs); lead != leads.end()) {
    lead->second.key = finding.key;
    if (isNew)
      lead->second.nextReduced = lead->second.count + 1;
  }
  if (!isNew) {
    ++entry->second.count;
    addTriggers(entry->second, finding.triggers);
    entry->second.places.merge(finding.places);
  }
  return {&entry->second, isNew};
}

std::set<std::string> Buckets::costlyPasses(uint64_t cases) const {
  constexpr uint64_t kFreeRestarts = 10, kCasesPerRestart = 600, kUsualWeight = 16;
  std::set<std::string> entries;
  for (const auto &[pass, cost] : costByPass)
    if (!pass.empty() && cost / std::max<uint64_t>(transform::weightOf(pass) / kUsualWeight, 1) >
                             kFreeRestarts + cases / kCasesPerRestart)
      entries.insert(std::string(kAvoidedPassPrefix) + pass);
  return entries;
}

std::set<std::string> Buckets::triggers(bool onlyKnown, Filter applies) const {
  std::set<std::string> all;
  auto add = [&](const Finding &finding) {
    if (!finding.triggers.empty() && (!applies || applies(finding)))
      all.insert(finding.triggers.begin(), finding.triggers.end());
  };
  if (onlyKnown)
    llvm::for_each(known, add);
  else
    llvm::for_each(llvm::make_second_range(byKey), add);
  return all;
}

} // namespace vksmith::triage
