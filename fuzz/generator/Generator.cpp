#include "fuzz/generator/Generator.h"

#include "fuzz/generator/Dense.h"
#include "fuzz/generator/HostProgram.h"
#include "fuzz/generator/KernelBuilder.h"
#include "fuzz/generator/SpirvForms.h"
#include "fuzz/generator/ml/MlCase.h"

namespace vksmith::generator {
namespace {

/// The ops around an op's use may be avoided ones too, or ones that the profile lacks, and a
/// kernel may need more buffers than the device has. Such a case is drawn again, this often.
constexpr int kMaxAttempts = 24;
constexpr unsigned kMaxSize = 1'000'000;

struct Attempt {
  std::string text;
  int64_t excessBuffers = 0;
  int avoidedOps = 0;
  bool isTooLong = false;

  auto flaws() const { return std::tuple(excessBuffers, avoidedOps, isTooLong); }
  bool isFlawless() const { return flaws() == Attempt().flaws(); }
};

/// At most how many storage buffers the kernel has once it is compiled. See docs/abi.md.
int64_t bufferCountOf(const Launch &launch) {
  constexpr int64_t kPushConstantWords = 32, kWordsOfDynamicLayout = 5;
  int64_t count = std::ssize(launch.borrowed);
  int64_t words = kWordsOfDynamicLayout * count;
  for (const Buffer &buffer : launch.buffers) {
    int64_t names = buffer.isPassedTwice ? 2 : 1;
    count += names;
    words += buffer.form >= Buffer::Form::DynamicShape ? names * kWordsOfDynamicLayout : 0;
  }
  for (const Launch::Argument &argument : launch.arguments)
    words += argument.value.type.lanes() * (widthOf(argument.value.element()) > 32 ? 2 : 1);
  auto has = [&](const char *op) {
    return launch.body.find(op) != std::string::npos ||
           launch.symbols.find(op) != std::string::npos;
  };
  return count + (words > kPushConstantWords) + (has("gpu.printf") || has("cf.assert"));
}

int drawLaunchCount(Dice &dice, const CaseConfig &config) {
  bool hasSeveral =
      config.allows(Construct::SeveralKernels) && dice.chance(config.mix.severalKernelsPercent);
  return hasSeveral ? dice.between(2, 3) : 1;
}

Attempt attempt(Dice &dice, const Options &options) {
  CaseConfig config(dice, options);
  int size = static_cast<int>(std::min(options.size, kMaxSize));
  size /= dice.oneOf(config.mix.sizeDivisors);
  int count = drawLaunchCount(dice, config);
  Attempt result;
  std::vector<Launch> launches;
  for (int number = 1; number <= count; ++number) {
    KernelBuilder kernel(dice, config, number, launches.empty() ? nullptr : &launches.back());
    launches.push_back(kernel.write(std::max(size, 8)));
    result.avoidedOps += kernel.avoidedCount;
    result.excessBuffers +=
        std::max<int64_t>(bufferCountOf(launches.back()) - options.maxBuffers, 0);
  }
  result.text = writeHostProgram(dice, config, launches);
  constexpr unsigned kLeastSize = 100;
  int64_t maxLines = int64_t{config.mix.maxLinesPerSize} * std::max(options.size, kLeastSize);
  result.isTooLong = maxLines != 0 && std::ranges::count(result.text, '\n') > maxLines;
  return result;
}

std::string bestAttempt(Dice &dice, const Options &options) {
  Attempt best = attempt(dice, options);
  for (int count = 1; count < kMaxAttempts && !best.isFlawless(); ++count)
    if (Attempt next = attempt(dice, options); next.flaws() < best.flaws())
      best = std::move(next);
  return std::move(best.text);
}

/// Which of a campaign's cases of this family it is, if any. They are evenly spaced.
std::optional<uint64_t> ordinalOf(uint64_t index, const char *family, uint64_t percent,
                                  const Options &options) {
  const std::set<std::string> &families = options.families;
  // The dense cases have taken their share already.
  if (!families.empty())
    percent = families.count(family) * 100 /
              (families.size() -
               (family == kMlFamily && families.size() > 1 ? families.count(kDenseFamily) : 0));
  uint64_t within = index % 100, ordinal = within * percent / 100;
  if ((within + 1) * percent / 100 == ordinal)
    return std::nullopt;
  return index / 100 * percent + ordinal;
}

std::string withAttributes(std::string program, const std::string &attributes) {
  constexpr std::string_view kFirst = "attributes {gpu.container_module";
  return program.insert(program.find(kFirst) + kFirst.size(), attributes);
}

} // namespace

std::vector<std::string> familyNames() {
  std::vector<std::string> names(kFamilyNames.begin(), kFamilyNames.end());
  names.insert(names.end(), {kDenseFamily, kMlFamily});
  return names;
}

std::string generate(Choices &choices, const Options &given) {
  Options options = withSourcesAvoided(given);
  Dice dice(choices);
  std::string program;
  if (std::optional<uint64_t> ordinal =
          ordinalOf(choices.index(), kDenseFamily, options.profile.mix.densePercent, options))
    program = generateDense(dice, options, choices.seed(), *ordinal);
  else if (ordinalOf(choices.index(), kMlFamily, options.profile.mix.mlPercent, options))
    for (int count = 0; count < kMaxAttempts && program.empty(); ++count)
      program = MlCase(dice, options).write();
  if (program.empty())
    program = bestAttempt(dice, options);
  return withAttributes(program,
                        drawFormAttributes(dice, options, choices.seed(), choices.index()));
}

std::string generate(const Genome &genome, const Options &given) {
  Options options = withSourcesAvoided(given);
  Choices choices(genome.settings[Genome::kPlan]);
  Dice dice(choices);
  CaseConfig config(dice, options);
  config.adopt(genome.statements);

  choices = Choices(genome.settings[Genome::kLaunch]);
  std::span<const Gene> rest = genome.statements;
  std::vector<Launch> launches;
  for (int number = 1, left = drawLaunchCount(dice, config); left > 0; ++number, --left) {
    KernelBuilder kernel(dice, config, number, launches.empty() ? nullptr : &launches.back());
    size_t share = rest.size() / left;
    launches.push_back(kernel.write(rest.first(share)));
    rest = rest.subspan(share);
  }

  choices = Choices(genome.settings[Genome::kHost]);
  std::string program = writeHostProgram(dice, config, launches);
  return withAttributes(program, drawFormAttributes(dice, options, dice.bits(32), 0));
}

std::map<std::string, Gene> plainStatements(const Profile &profile) {
  std::map<std::string, Gene> statements;
  for (const OpRow &row : opTable()) {
    if (row.needs && !profile.constructs.has(*row.needs))
      continue;
    ElementTypeSet plain = row.types & ElementTypeSet{I32, F32, Index};
    auto element = static_cast<uint8_t>(elementsOf(plain.empty() ? row.types : plain).front());
    for (const std::string &name : row.names())
      statements.try_emplace(name, Gene{WeightedOp{name, &row, {}}.id(), 0, element});
  }
  return statements;
}

std::vector<Gene> drawStatements(Choices &choices, const Options &options, size_t count) {
  Dice dice(choices);
  CaseConfig config(dice, options);
  std::vector<Gene> genes;
  while (!config.ops.empty() && genes.size() < count) {
    const WeightedOp &op = config.pickOp(dice);
    genes.push_back({op.id(), static_cast<uint32_t>(dice.bits(32)),
                     static_cast<uint8_t>(dice.pick(op.elements))});
  }
  return genes;
}

} // namespace vksmith::generator
