// Statements on scans, memrefs of vectors, warps and matrices.
#include "fuzz/generator/ml/MlCase.h"
#include "target/Subgroups.h"

#include "llvm/ADT/StringExtras.h"

namespace vksmith::generator {
namespace {

/// `shape` is as a type spells it, with a trailing x.
std::string vectorOf(MlCase &kernel, const std::string &shape, int count) {
  std::vector<std::string> elements = {kernel.word(), kernel.word()};
  while (std::ssize(elements) < count)
    elements.push_back(
        kernel.emit("arith.$0 $1, $2 : i32", {kernel.dice.pick({"addi", "muli", "xori"}),
                                              elements.back(), elements[elements.size() - 2]}));
  elements.resize(count);
  return kernel.emit("vector.from_elements $0 : vector<$1i32>", {elements, shape});
}

/// Each element has a weight of its own.
void outputVector(MlCase &kernel, const std::string &value, const std::string &shape, int count) {
  std::vector<int> weights;
  while (std::ssize(weights) < count)
    weights.push_back(2 * static_cast<int>(weights.size()) + 1);
  std::string flat =
      kernel.emit("vector.shape_cast $0 : vector<$1i32> to vector<$2xi32>", {value, shape, count});
  std::string factors =
      kernel.emit("arith.constant dense<[$0]> : vector<$1xi32>", {weights, count});
  std::string terms = kernel.emit("arith.muli $0, $1 : vector<$2xi32>", {flat, factors, count});
  kernel.output(kernel.emit("vector.reduction <add>, $0 : vector<$1xi32> into i32", {terms, count}),
                I32);
}

const char *drawKind(Dice &dice) {
  return dice.pick({"add", "add", "mul", "minsi", "maxui", "and", "or", "xor"});
}

struct Matrix {
  int rows, columns;
  std::string element;
  const char *use;

  std::string type() const {
    return fill("!gpu.mma_matrix<$0x$1x$2, \"$3\">", {rows, columns, element, use});
  }
  std::string stored() const { return element.back() == '8' ? "i8" : element; }
};

/// One for each subgroup, with gaps between the rows, and of small whole numbers.
struct Tiles {
  Tiles(MlCase &kernel, const Matrix &matrix, int count) {
    Dice &dice = kernel.dice;
    isTransposed = dice.chance(30);
    int rows = isTransposed ? matrix.columns : matrix.rows,
        columns = isTransposed ? matrix.rows : matrix.columns;
    int first = dice.pick({0, 0, 0, 16, 3});
    lead = first + columns + dice.pick({0, 0, 16});
    type = fill("memref<$0x$1x$2x$3>", {count, rows, lead, matrix.stored()});
    ElementType element = elementTypeNamed(matrix.stored()).value_or(I8);
    Numbers numbers;
    while (std::ssize(numbers) < int64_t{count} * rows * lead)
      numbers.push_back(isFloat(element) ? fromDouble(dice.between(-3, 3))
                                         : dice.between(-128, 127));
    name = kernel.buffer(type, bufferLiteral(numbers, {count, rows, lead}, element));
    indices = kernel.index(0) + ", " + kernel.index(first);
  }

  std::string place(const std::string &tile) const {
    return fill("$0[$1, $2] {leadDimension = $3 : index$4}",
                {name, tile, indices, lead, isTransposed ? ", transpose" : ""});
  }

  bool isTransposed;
  int lead;
  std::string name, type, indices;
};

/// Each lane doubles all that it holds, which is the same under any layout.
std::string doubleByLanes(MlCase &kernel, const std::string &value, const Matrix &matrix) {
  std::string lower = kernel.index(0), step = kernel.index(1);
  std::string upper =
      kernel.index(matrix.rows * matrix.columns / kernel.options.target.subgroupSize);
  std::string counter = kernel.newName(), carried = kernel.newName();
  std::string result = kernel.emit("scf.for $0 = $1 to $2 step $3 iter_args($4 = $5) -> ($6) {",
                                   {counter, lower, upper, step, carried, value, matrix.type()});
  std::string own = kernel.emit("gpu.subgroup_mma_extract_thread_local $0[$1] : $2 -> $3",
                                {carried, counter, matrix.type(), matrix.element});
  std::string twice = kernel.emit("arith.$0 $1, $1 : $2",
                                  {matrix.element == "i32" ? "addi" : "addf", own, matrix.element});
  std::string next = kernel.emit("gpu.subgroup_mma_insert_thread_local $0, $1[$2] : $3, $4 -> $4",
                                 {twice, carried, counter, matrix.element, matrix.type()});
  kernel.line("scf.yield $0 : $1\n}", {next, matrix.type()});
  return result;
}

} // namespace

void writeScan(MlCase &kernel) {
  Dice &dice = kernel.dice;
  int rows = dice.between(1, 3), columns = dice.between(2, 4), along = dice.below(2);
  int others = along == 0 ? columns : rows;
  std::string shape = fill("$0x$1x", {rows, columns}), rest = fill("$0x", {others});
  std::string source = vectorOf(kernel, shape, rows * columns),
              initial = vectorOf(kernel, rest, others);
  std::string both = kernel.newName();
  kernel.line(
      "$0:2 = vector.scan <$1>, $2, $3 {inclusive = $4, reduction_dim = $5} : vector<$6i32>, "
      "vector<$7i32>",
      {both, drawKind(dice), source, initial, dice.pick({"true", "false"}), along, shape, rest});
  outputVector(kernel, both + "#0", shape, rows * columns);
  outputVector(kernel, both + "#1", rest, others);
}

void writeMaskedOuterProduct(MlCase &kernel) {
  Dice &dice = kernel.dice;
  int rows = dice.between(1, 3), columns = dice.between(2, 3);
  std::string shape = fill("$0x$1x", {rows, columns});
  std::string left = vectorOf(kernel, fill("$0x", {rows}), rows),
              right = vectorOf(kernel, fill("$0x", {columns}), columns);
  std::string sums = vectorOf(kernel, shape, rows * columns),
              other = vectorOf(kernel, shape, rows * columns);
  std::string mask = kernel.emit("arith.cmpi slt, $0, $1 : vector<$2i32>", {sums, other, shape});
  outputVector(
      kernel,
      kernel.emit("vector.mask $0 { vector.outerproduct $1, $2, $3 {kind = #vector.kind<$4>} : "
                  "vector<$5xi32>, vector<$6xi32> } : vector<$7i1> -> vector<$7i32>",
                  {mask, left, right, sums, drawKind(dice), rows, columns, shape}),
      shape, rows * columns);
}

void writeMemRefOfVectors(MlCase &kernel) {
  Dice &dice = kernel.dice;
  int length = dice.between(1, 5);
  std::string shape = fill("$0x", {length}),
              scalars = fill("memref<$0x$1i32>", {kernel.threads, shape});
  std::string vectors = fill("memref<$0xvector<$1i32>>", {kernel.threads, shape});
  std::string plain = kernel.buffer(scalars, "dense<7>");
  std::string grouped = kernel.emit("vector.type_cast $0 : $1 to $2", {plain, scalars, vectors});
  std::string own = kernel.emit("memref.alloca() : memref<2xvector<$0i32>>", {shape}),
              at = kernel.index(dice.below(2));
  kernel.line("memref.store $0, $1[$2] : memref<2xvector<$3i32>>",
              {vectorOf(kernel, shape, length), own, at, shape});
  kernel.line("memref.store $0, $1[%row] : $2",
              {kernel.emit("memref.load $0[$1] : memref<2xvector<$2i32>>", {own, at, shape}),
               grouped, vectors});
  kernel.line("memref.store $0, $1[%row, $2] : $3",
              {kernel.word(), plain, kernel.index(dice.below(length)), scalars});
  outputVector(kernel, kernel.emit("memref.load $0[%row] : $1", {grouped, vectors}), shape, length);
}

void writeWarp(MlCase &kernel) {
  Dice &dice = kernel.dice;
  int size = dice.pick({2, 4, 8}), each = dice.between(1, 2);
  std::string part = fill("$0x", {each}), whole = fill("vector<$0xi32>", {size * each});
  std::string lane = kernel.emit("arith.remui %thread, $0 : index", {kernel.index(size)});
  std::string given = vectorOf(kernel, part, each), both = kernel.newName(), all = kernel.newName();
  kernel.line("$0:2 = gpu.warp_execute_on_lane_0($1)[$2] args($3 : vector<$4i32>) -> "
              "(vector<$4i32>, i32) {\n^bb0($5: $6):",
              {both, lane, size, given, part, all, whole});
  std::string mixed = kernel.emit("vector.shuffle $0, $0 [$1] : $2, $2",
                                  {all, dice.permutation(int64_t{size} * each), whole});
  std::string total =
      kernel.emit("vector.reduction <$0>, $1 : $2 into i32", {drawKind(dice), all, whole});
  kernel.line("gpu.yield $0, $1 : $2, i32\n}", {mixed, total, whole});
  outputVector(kernel, both + "#0", part, each);
  kernel.output(both + "#1", I32);
}

void writeMatrices(MlCase &kernel) {
  Dice &dice = kernel.dice;
  const Target &target = kernel.config.target;
  constexpr uint64_t kMostLoopPasses = 4096;
  if (!hasFullSubgroups(target, kernel.blockSize) || !target.has(Feature::SubgroupBasic) ||
      !target.has(Feature::SubgroupShuffle) ||
      (kernel.options.loopBudget != 0 && kernel.options.loopBudget < kMostLoopPasses))
    return;
  // Devices offer sides of about their subgroup's size, and emulation takes code for each element.
  auto side = [&] {
    return target.subgroupSize < 16 ? dice.pick({8, 8, 8, 8, 8, 8, 4, 6})
                                    : dice.pick({16, 16, 16, 16, 8});
  };
  auto [factors, sum] = dice.pick<std::pair<const char *, const char *>>({{"f16", "f16"},
                                                                          {"f16", "f32"},
                                                                          {"f16", "f32"},
                                                                          {"f32", "f32"},
                                                                          {"si8", "i32"},
                                                                          {"ui8", "i32"}});
  bool isInteger = *sum == 'i';
  if (!kernel.options.profile.types.has(elementTypeNamed(factors).value_or(I8)))
    return;
  const std::array<int, 3> sides = {side(), side(),
                                    side() * (isInteger && target.subgroupSize >= 16 ? 2 : 1)};
  Matrix a{sides[0], sides[2], factors, "AOp"}, b{sides[2], sides[1], factors, "BOp"},
      c{sides[0], sides[1], sum, "COp"};
  int perBlock = static_cast<int>(kernel.blockSize / target.subgroupSize);
  std::string before = kernel.emit("arith.muli %block, $0 : index", {kernel.index(perBlock)});
  std::string tile =
      kernel.emit("arith.addi $0, $1 : index", {before, kernel.emit("gpu.subgroup_id : index")});
  auto load = [&](const Matrix &matrix, const Tiles &tiles, const std::string &which) {
    return kernel.emit("gpu.subgroup_mma_load_matrix $0 : $1 -> $2",
                       {tiles.place(which), tiles.type, matrix.type()});
  };
  auto constant = [&] {
    std::string number = kernel.emit("arith.constant $0$1 : $2",
                                     {dice.pick({1, 2, -2, 4}), isInteger ? "" : ".0", sum});
    return kernel.emit("gpu.subgroup_mma_constant_matrix $0 : $1", {number, c.type()});
  };
  std::string left = load(a, Tiles(kernel, a, 1), kernel.index(0));
  Tiles ofB(kernel, b, 2 * perBlock), ofC(kernel, c, 2 * perBlock);
  std::string right = load(b, ofB, tile), value = dice.chance(70) ? load(c, ofC, tile) : constant();
  value = kernel.emit("gpu.subgroup_mma_compute $0, $1, $2 : $3, $4 -> $5",
                      {left, right, value, a.type(), b.type(), c.type()});
  if (dice.chance(20))
    value = kernel.emit("gpu.subgroup_mma_elementwise $0 $1 : ($2) -> $2",
                        {isInteger ? "negates" : "negatef", value, c.type()});
  if (dice.chance(50)) {
    std::string other = constant();
    value = kernel.emit("gpu.subgroup_mma_elementwise $0 $1, $2 : ($3, $3) -> $3",
                        {isInteger ? dice.pick({"addi", "subi", "muli", "divs", "divu"})
                                   : dice.pick({"addf", "subf", "mulf", "divf", "maxf", "minf"}),
                         value, other, c.type()});
  }
  if (dice.chance(20) && c.rows * c.columns % target.subgroupSize == 0)
    value = doubleByLanes(kernel, value, c);
  kernel.line("gpu.subgroup_mma_store_matrix $0, $1 : $2, $3",
              {value, ofC.place(tile), c.type(), ofC.type});
}

} // namespace vksmith::generator
