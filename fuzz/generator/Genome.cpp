#include "fuzz/generator/Genome.h"

#include "llvm/Support/Endian.h"

namespace vksmith::generator {
namespace {

namespace endian = llvm::support::endian;

constexpr uint8_t kFormat = 1;
constexpr size_t kGeneBytes = 12;
using GeneBytes = std::array<uint8_t, kGeneBytes>;

void append(std::vector<uint8_t> &bytes, const Gene &gene) {
  GeneBytes own;
  endian::write32le(&own[0], gene.op);
  endian::write32le(&own[4], gene.seed);
  own[8] = gene.element;
  own[9] = gene.nudged;
  endian::write16le(&own[10], gene.nudge);
  bytes.insert(bytes.end(), own.begin(), own.end());
}

Gene take(std::span<const uint8_t> &bytes) {
  GeneBytes own = {};
  size_t count = std::min(bytes.size(), kGeneBytes);
  std::copy_n(bytes.begin(), count, own.begin());
  bytes = bytes.subspan(count);
  return {endian::read32le(&own[0]), endian::read32le(&own[4]), own[8], own[9],
          endian::read16le(&own[10])};
}

} // namespace

std::vector<uint8_t> encode(const Genome &genome) {
  std::vector<uint8_t> bytes = {kFormat};
  for (const Gene &gene : genome.settings)
    append(bytes, gene);
  for (const Gene &gene : genome.statements)
    append(bytes, gene);
  return bytes;
}

llvm::Expected<Genome> decode(std::span<const uint8_t> bytes) {
  Genome genome;
  if (bytes.empty())
    return genome;
  if (bytes.front() != kFormat)
    return llvm::createStringError("it is no input of vksmith-fuzz-lowering or -differential: its "
                                   "first byte gives format %d, and this vksmith reads %d",
                                   bytes.front(), kFormat);
  if (statementsIn(bytes.size()) > Genome::kMaxStatements)
    return llvm::createStringError("it has more than %zu statements", Genome::kMaxStatements);
  bytes = bytes.subspan(1);
  for (Gene &gene : genome.settings)
    gene = take(bytes);
  while (bytes.size() >= kGeneBytes)
    genome.statements.push_back(take(bytes));
  return genome;
}

size_t statementsIn(size_t byteCount) {
  constexpr size_t kHeaderBytes = 1 + Genome::kSettingCount * kGeneBytes;
  return (std::max(byteCount, kHeaderBytes) - kHeaderBytes) / kGeneBytes;
}

} // namespace vksmith::generator
