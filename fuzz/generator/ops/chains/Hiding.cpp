#include "fuzz/generator/ops/chains/Hiding.h"

namespace vksmith::generator {

Value hidden(KernelBuilder &k, const Type &type, Number number) {
  return k.drawn(type, [&](Dice &) { return number; }, Source::Column);
}

Value known(KernelBuilder &k, ElementType element, Number number) {
  return k.dice.chance(60) ? k.constant(element, number) : hidden(k, element, number);
}

Value indexBetween(KernelBuilder &k, int64_t low, int64_t high) {
  if (k.dice.chance(65))
    return k.index(k.dice.pick<int64_t>({low, high, k.dice.between(low, high)}));
  return k.drawn(Index, [&](Dice &data) { return data.between(low, high); }, Source::Column);
}

Value symbolBetween(KernelBuilder &k, int64_t low, int64_t high) {
  if (k.dice.chance(25))
    return k.index(k.dice.between(low, high));
  Value symbol;
  k.atKernelEntry([&] {
    symbol = k.drawn(Index, [&](Dice &data) { return data.between(low, high); }, Source::Column);
  });
  return k.imported(symbol);
}

std::vector<std::string> operandsFor(KernelBuilder &k, const Extents &extents) {
  std::vector<std::string> operands;
  for (Extent extent : extents)
    operands.push_back(extent.isStatic ? extent.text() : known(k, Index, extent.value).name);
  return operands;
}

} // namespace vksmith::generator
