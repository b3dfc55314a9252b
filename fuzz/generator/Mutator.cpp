#include "fuzz/generator/Mutator.h"

#include "fuzz/generator/Dice.h"
#include "fuzz/generator/Values.h"

namespace vksmith::generator {
namespace {

/// Beyond this, a case costs more time than it has new features.
constexpr size_t kUsualMaxStatements = 40;
/// About how many choices a statement makes, and the settings of a case.
constexpr int kStatementChoices = 16, kSettingChoices = 64;

using Genes = std::vector<Gene>;

void reseed(Gene &gene, Dice &dice) {
  gene.seed = dice.bits(32);
  gene.nudged = 0;
}

void nudge(Gene &gene, Dice &dice, int choiceCount) {
  gene.nudged = dice.between(1, choiceCount);
  gene.nudge = dice.bits(16);
}

/// The start and end of a run, which is empty only if `genes` is.
std::pair<int, int> drawRun(const Genes &genes, Dice &dice, int longest) {
  int size = static_cast<int>(genes.size()), start = dice.below(size);
  return {start, std::min(size, start + dice.between(1, longest))};
}

Genes copyRun(const Genes &genes, Dice &dice, int longest) {
  auto [start, end] = drawRun(genes, dice, longest);
  return {genes.begin() + start, genes.begin() + end};
}

Genes cutRun(Genes &genes, Dice &dice, int longest) {
  auto [start, end] = drawRun(genes, dice, longest);
  Genes run(genes.begin() + start, genes.begin() + end);
  genes.erase(genes.begin() + start, genes.begin() + end);
  return run;
}

void insertRun(Genes &genes, Dice &dice, const Genes &run) {
  genes.insert(genes.begin() + dice.between(0, std::ssize(genes)), run.begin(), run.end());
}

} // namespace

Genome drawGenome(Choices &choices, const Options &options) {
  Dice dice(choices);
  Genome genome;
  for (Gene &gene : genome.settings)
    reseed(gene, dice);
  genome.statements =
      drawStatements(choices, options, dice.between(1, options.profile.mix.maxGenes));
  return genome;
}

void mutate(Genome &genome, Choices &choices, const Options &options) {
  Dice dice(choices);
  Genes &genes = genome.statements;
  if (genes.empty() || dice.chance(10)) {
    genome = drawGenome(choices, options);
    return;
  }
  Gene &gene = genes[dice.below(std::ssize(genes))];
  Gene &setting = genome.settings[dice.below(Genome::kSettingCount)];
  switch (dice.below(12)) {
  case 0:
    return nudge(gene, dice, kStatementChoices);
  case 1:
    return reseed(gene, dice);
  case 2:
    gene.element = static_cast<uint8_t>(dice.pick(elementsOf(kAllTypes)));
    return;
  case 3:
    for (const Gene &other : drawStatements(choices, options, 1))
      gene.op = other.op;
    return;
  case 4:
    return nudge(setting, dice, kSettingChoices);
  case 5:
    return reseed(setting, dice);
  case 6:
    cutRun(genes, dice, 3);
    return;
  case 7:
    return insertRun(genes, dice, cutRun(genes, dice, 3));
  case 8:
    insertRun(genes, dice, copyRun(genes, dice, 3));
    break;
  default:
    insertRun(genes, dice, drawStatements(choices, options, dice.between(1, 4)));
  }
  shorten(genome, kUsualMaxStatements, choices);
}

Genome crossOver(const Genome &first, const Genome &second, Choices &choices) {
  constexpr int kLongestRun = 12;
  Dice dice(choices);
  Genome child = first;
  if (dice.chance(50))
    cutRun(child.statements, dice, kLongestRun);
  insertRun(child.statements, dice, copyRun(second.statements, dice, kLongestRun));
  shorten(child, kUsualMaxStatements, choices);
  return child;
}

void shorten(Genome &genome, size_t count, Choices &choices) {
  Dice dice(choices);
  while (genome.statements.size() > count)
    cutRun(genome.statements, dice, 1);
}

} // namespace vksmith::generator
