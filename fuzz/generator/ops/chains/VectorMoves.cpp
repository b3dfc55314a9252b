// Steps that move lanes about.
#include "fuzz/generator/ops/chains/Hiding.h"
#include "fuzz/generator/ops/chains/VectorSources.h"
#include "fuzz/generator/ops/chains/VectorSteps.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith::generator {
namespace {

constexpr int64_t kMostRank = 4;

Shape joined(Shape leading, const Shape &rest) {
  llvm::append_range(leading, rest);
  return leading;
}

Shape withoutLeading(const Shape &shape, int64_t count) {
  return {shape.begin() + count, shape.end()};
}

bool isSmall(const Shape &shape) {
  return countOf(shape) <= kMostChainLanes && std::ssize(shape) <= kMostRank;
}

std::vector<std::string> drawPosition(KernelBuilder &k, std::span<const int64_t> sizes) {
  std::vector<std::string> position;
  for (int64_t size : sizes)
    position.push_back(k.dice.chance(20) ? indexBetween(k, 0, size - 1).name
                                         : std::to_string(k.dice.below(size)));
  return position;
}

Value insert(KernelBuilder &k, const Value &part, const Value &whole, const Piece &position) {
  return k.define(whole.type, "vector.insert $0, $1[$2] : #0 into #1", {part, whole, position});
}

/// The value itself, or another of its type.
Value partnerOf(KernelBuilder &k, const Value &value) {
  return k.dice.chance(30) ? value : drawSource(k, value.type);
}

Shape drawPicks(Dice &dice, int64_t first, int64_t second) {
  Shape picks;
  int form = dice.below(5);
  if (form == 0 && first == second) {
    for (int64_t at = 0; at < first; ++at)
      picks.insert(picks.end(), {at, first + at});
  } else if (form == 1) {
    picks.resize(dice.pick({first, second, first + second}));
    std::iota(picks.begin(), picks.end(), std::ssize(picks) == second ? first : 0);
  } else {
    picks.resize(dice.between(1, 4));
    for (int64_t &pick : picks)
      pick = dice.below(form == 2 ? first : first + second);
  }
  return picks;
}

} // namespace

VectorStep drawBroadcast(KernelBuilder &k, const Type &type) {
  Shape shape = type.shape;
  for (int64_t &size : shape)
    size = size == 1 && k.dice.chance(40) ? k.dice.between(2, 3) : size;
  shape = joined(drawChainShape(k.dice, 0, 2), shape);
  if (!isSmall(shape))
    return {};
  return [&k, shape](const Value &value) {
    return k.define({value.element(), shape}, "vector.broadcast $0 : #0 to #r", {value});
  };
}

VectorStep drawShapeCast(KernelBuilder &k, const Type &type) {
  Shape shape = type.shape;
  if (k.dice.chance(50)) {
    shape = drawRegrouping(k.dice, type.lanes());
  } else {
    std::erase_if(shape, [&](int64_t size) { return size == 1 && k.dice.chance(70); });
    for (int count = k.dice.below(3); count > 0; --count)
      shape.insert(shape.begin() + k.dice.between(0, std::ssize(shape)), 1);
  }
  if (!type.isVector || !isSmall(shape))
    return {};
  return [&k, shape](const Value &value) {
    return k.define({value.element(), shape}, "vector.shape_cast $0 : #0 to #r", {value});
  };
}

VectorStep drawTranspose(KernelBuilder &k, const Type &type) {
  if (type.rank() < (k.dice.chance(90) ? 2 : 1))
    return {};
  Shape order = k.dice.permutation(type.rank()), shape;
  for (int64_t axis : order)
    shape.push_back(type.shape[axis]);
  return [&k, order, shape](const Value &value) {
    return k.define({value.element(), shape}, "vector.transpose $0, [$1] : #0 to #r",
                    {value, order});
  };
}

VectorStep drawExtract(KernelBuilder &k, const Type &type) {
  if (!type.isVector)
    return {};
  int64_t depth = k.dice.between(type.rank() > 0 && k.dice.chance(95), type.rank());
  std::vector<std::string> position = drawPosition(k, std::span(type.shape).first(depth));
  Type part = Type::ofRank(type.element, withoutLeading(type.shape, depth));
  return [&k, position, part](const Value &value) {
    return k.define(part, "vector.extract $0[$1] : #r from #0", {value, position});
  };
}

VectorStep drawInsertInto(KernelBuilder &k, const Type &type) {
  Shape leading = drawChainShape(k.dice, k.dice.chance(90), 2), shape = joined(leading, type.shape);
  if (!isSmall(shape) || (type.isVector && type.rank() == 0))
    return {};
  return [&k, shape, position = drawPosition(k, leading)](const Value &value) {
    return insert(k, value, drawSource(k, {value.element(), shape}), position);
  };
}

/// One insertion, a few, or one for each row.
VectorStep drawInserts(KernelBuilder &k, const Type &type) {
  if (type.rank() == 0)
    return {};
  bool fillsRows = type.shape[0] <= 4 && k.dice.chance(35);
  std::vector<std::vector<std::string>> positions;
  if (fillsRows)
    for (int64_t row : k.dice.permutation(type.shape[0]))
      positions.push_back({std::to_string(row)});
  for (int count = k.dice.between(!fillsRows, fillsRows ? 1 : 3); count > 0; --count)
    positions.push_back(
        drawPosition(k, std::span(type.shape).first(k.dice.between(1, type.rank()))));
  return [&k, positions, fillsRows](Value whole) {
    if (fillsRows && k.dice.chance(40))
      whole = k.define(whole.type, "ub.poison : #r");
    for (const std::vector<std::string> &position : positions) {
      Shape rest = withoutLeading(whole.type.shape, std::ssize(position));
      whole = insert(k, drawSource(k, Type::ofRank(whole.element(), rest)), whole, position);
    }
    return whole;
  };
}

VectorStep drawExtractSlice(KernelBuilder &k, const Type &type) {
  if (type.rank() == 0)
    return {};
  Shape offsets, sizes;
  for (int64_t size : std::span(type.shape).first(k.dice.between(1, type.rank()))) {
    sizes.push_back(k.dice.pick<int64_t>({1, size, k.dice.between(1, size)}));
    offsets.push_back(k.dice.between(0, size - sizes.back()));
  }
  Type result = {type.element, joined(sizes, withoutLeading(type.shape, std::ssize(sizes)))};
  return [&k, offsets, sizes, result](const Value &value) {
    return k.define(
        result,
        "vector.extract_strided_slice $0 {offsets = [$1], sizes = [$2], strides = [$3]} "
        ": #0 to #r",
        {value, offsets, sizes, Shape(sizes.size(), 1)});
  };
}

/// The value is the slice or the destination. A slice may come out of that same destination.
VectorStep drawInsertSlice(KernelBuilder &k, const Type &type) {
  if (type.rank() == 0)
    return {};
  bool isSlice = k.dice.chance(50);
  Shape whole = type.shape, slice = type.shape;
  for (int64_t &size : isSlice ? whole : slice)
    size = isSlice ? size + k.dice.below(3) : k.dice.between(1, size);
  if (isSlice)
    whole = joined(drawChainShape(k.dice, 0, 1), whole);
  if (!isSmall(whole))
    return {};
  Shape offsets, padded = joined(Shape(whole.size() - slice.size(), 1), slice);
  for (auto [size, taken] : llvm::zip(whole, padded))
    offsets.push_back(k.dice.between(0, size - taken));
  return [=, &k](const Value &value) {
    Shape ones(slice.size(), 1);
    Type other = {value.element(), isSlice ? whole : slice};
    Value partner =
        !isSlice && k.dice.chance(25)
            ? k.define(other,
                       "vector.extract_strided_slice $0 {offsets = [$1], sizes = [$2], strides = "
                       "[$3]} : #0 to #r",
                       {value, k.dice.chance(70) ? offsets : Shape(offsets.size(), 0), slice, ones})
            : drawSource(k, other);
    return k.define(
        {value.element(), whole},
        "vector.insert_strided_slice $0, $1 {offsets = [$2], strides = [$3]} : #0 into #1",
        {isSlice ? value : partner, isSlice ? partner : value, offsets, ones});
  };
}

VectorStep drawShuffle(KernelBuilder &k, const Type &type) {
  if (!type.isVector)
    return {};
  Type other = type, result = {type.element, type.rank() == 0 ? Shape{1} : type.shape};
  if (type.rank() > 0 && k.dice.chance(30))
    other.shape[0] = k.dice.between(1, 3);
  int64_t first = result.shape[0], second = type.rank() == 0 ? 1 : other.shape[0];
  Shape picks = drawPicks(k.dice, first, second);
  result.shape[0] = std::ssize(picks);
  if (!isSmall(result.shape))
    return {};
  return [=, &k](const Value &value) {
    bool isUnused = *llvm::max_element(picks) < first;
    Value partner = isUnused && k.dice.chance(40) ? k.define(other, "ub.poison : #r")
                    : other == value.type         ? partnerOf(k, value)
                                                  : drawSource(k, other);
    return k.define(result, "vector.shuffle $0, $1 [$2] : #0, #1", {value, partner, picks});
  };
}

VectorStep drawInterleave(KernelBuilder &k, const Type &type) {
  Type whole = {type.element, type.rank() == 0 ? Shape{1} : type.shape};
  whole.shape.back() *= 2;
  if (!type.isVector || !isSmall(whole.shape))
    return {};
  return [&k, whole](const Value &value) {
    return k.define(whole, "vector.interleave $0, $1 : #0 -> #r", {value, partnerOf(k, value)});
  };
}

VectorStep drawDeinterleave(KernelBuilder &k, const Type &type) {
  if (type.rank() == 0 || type.shape.back() % 2 != 0)
    return {};
  Type half = type;
  half.shape.back() /= 2;
  return [&k, half, side = k.dice.below(2)](const Value &value) {
    return k.defineAll({half, half}, "vector.deinterleave $0 : #0 -> $1", {value, half})[side];
  };
}

/// Takes a vector apart, and builds one from a run of its lanes or from any of them.
VectorStep drawElements(KernelBuilder &k, const Type &type) {
  constexpr int64_t kMostLanes = 12;
  if (type.lanes() > kMostLanes)
    return {};
  int64_t count = k.dice.pick<int64_t>({type.lanes(), k.dice.between(1, type.lanes()), 4});
  Shape picks(count);
  bool isRun = count <= type.lanes() && k.dice.chance(60);
  std::iota(picks.begin(), picks.end(), isRun ? k.dice.between(0, type.lanes() - count) : 0);
  for (int64_t &pick : picks)
    pick = isRun ? pick : k.dice.below(type.lanes() * k.dice.between(1, 2));
  Type result = {type.element, drawRegrouping(k.dice, count)};
  return [&k, picks, result, extracts = k.dice.chance(40)](const Value &value) {
    auto takeApart = [&](const Value &vector) {
      if (!vector.type.isVector)
        return Values{vector};
      if (!extracts)
        return k.defineAll(Types(vector.type.lanes(), vector.element()),
                           "vector.to_elements $0 : #0", {vector});
      Values lanes;
      for (int64_t lane = 0; lane < vector.type.lanes(); ++lane)
        lanes.push_back(k.define(vector.element(), "vector.extract $0[$1] : #r from #0",
                                 {vector, positionOf(lane, vector.type.shape)}));
      return lanes;
    };
    Values lanes = takeApart(value), chosen;
    if (*llvm::max_element(picks) >= std::ssize(lanes))
      llvm::append_range(lanes, takeApart(drawSource(k, value.type)));
    for (int64_t pick : picks)
      chosen.push_back(lanes[pick]);
    return k.define(result, "vector.from_elements $0 : #r", {chosen});
  };
}

} // namespace vksmith::generator
