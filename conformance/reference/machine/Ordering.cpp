#include "conformance/reference/machine/Ordering.h"

namespace vksmith::reference {

constexpr Touch kTouches[] = {Touch::Read, Touch::Write, Touch::Update};

static bool commute(Touch first, Touch second) { return first == second && first != Touch::Write; }

AsyncWork::Clock AsyncWork::clockAfter(llvm::ArrayRef<Token> dependencies) const {
  Clock clock = host;
  for (Token token : dependencies)
    for (auto [chain, op] : tokens[token])
      if (chains.contains(chain))
        clock[chain] = std::max(clock.lookup(chain), op);
  return clock;
}

void AsyncWork::begin(llvm::ArrayRef<Token> dependencies, Site site, bool isAsync) {
  present = clockAfter(dependencies);
  auto isComplete = [&](const auto &entry) {
    return present.lookup(entry.first) == entry.second.last;
  };
  if (!isAsync) {
    std::erase_if(
        chains, [&](const auto &entry) { return isComplete(entry) && present.erase(entry.first); });
    host = present;
    return;
  }
  running = ops.size();
  auto followed = llvm::find_if(chains, isComplete);
  uint32_t chain = followed == chains.end() ? running : followed->first;
  ops.push_back({site, chain});
  present[chain] = chains[chain].last = running;
}

AsyncWork::Token AsyncWork::end() {
  if (!std::exchange(running, 0))
    return 0;
  tokens.push_back(std::exchange(present, host));
  return tokens.size() - 1;
}

AsyncWork::Token AsyncWork::join(llvm::ArrayRef<Token> dependencies) {
  if (dependencies.size() <= 1)
    return dependencies.empty() ? 0 : dependencies.front();
  tokens.push_back(clockAfter(dependencies));
  return tokens.size() - 1;
}

std::optional<Conflict> AsyncWork::note(const Buffer &buffer, uint64_t cell, Touch touch) {
  for (const auto &[number, chain] : chains) {
    auto found = chain.touched.find(buffer.id);
    if (found == chain.touched.end())
      continue;
    uint32_t complete = present.lookup(number);
    for (auto [earlier, op] : llvm::zip(kTouches, found->second[cell]))
      if (op > complete && !commute(earlier, touch))
        return Conflict{ops[op].site, earlier};
  }
  if (running) {
    auto &cells = chains[ops[running].chain].touched[buffer.id];
    cells.resize(buffer.extent);
    cells[cell][static_cast<size_t>(touch)] = running;
  }
  return std::nullopt;
}

void AsyncWork::forget(const Buffer &buffer) {
  for (Chain &chain : llvm::make_second_range(chains))
    chain.touched.erase(buffer.id);
}

std::vector<Site> AsyncWork::unawaited() const {
  std::vector<Site> sites;
  for (auto [number, op] : llvm::enumerate(ops))
    if (chains.contains(op.chain) && number > host.lookup(op.chain))
      sites.push_back(op.site);
  return sites;
}

void ParallelLoops::leave() {
  loops.pop_back();
  if (!loops.empty())
    return;
  time = 0;
  touched.clear();
  renewedAt.clear();
}

void ParallelLoops::renew(const Buffer &buffer) {
  if (!loops.empty())
    renewedAt[buffer.id] = ++time;
}

std::optional<Conflict> ParallelLoops::note(const Buffer &buffer, uint64_t cell, uint16_t lane,
                                            Touch touch, Site site) {
  constexpr size_t kMostElements = 1 << 19;
  std::pair key(uint64_t(buffer.id) << 16 | lane, cell);
  if (touched.size() == kMostElements && !touched.contains(key))
    return std::nullopt;
  auto isUnordered = [&](const Stamp &stamp) {
    return stamp.time >= renewedAt.lookup(buffer.id) && llvm::any_of(loops, [&](const Loop &loop) {
             return loop.start <= stamp.time && stamp.time < loop.iteration;
           });
  };
  std::array<Stamp, 3> &stamps = touched[key];
  for (auto [earlier, stamp] : llvm::zip(kTouches, stamps))
    if (!commute(earlier, touch) && isUnordered(stamp))
      return Conflict{stamp.site, earlier};
  if (Stamp &own = stamps[static_cast<size_t>(touch)]; !isUnordered(own))
    own = {time, site};
  return std::nullopt;
}

} // namespace vksmith::reference
