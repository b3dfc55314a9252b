// The vector dialect's moves, masks and reductions. Its loads and stores are with the memory ops.
#include "conformance/suite/families/Combiners.h"
#include "conformance/suite/families/Families.h"

#include "llvm/Support/FormatVariadic.h"

namespace vksmith::suite {
namespace {

/// One op with one result. In `syntax` the operands are %x and %y.
struct Move {
  const char *op, *variant;
  /// Shapes, such as "2x3x". Empty is a scalar, and null is no operand.
  const char *x, *y, *result;
  /// `$X`, `$Y` and `$R` are the three types. `%n` is 0, 1 or 2, and `%m` is 0 or 1.
  const char *syntax;
};

constexpr Move kMoves[] = {
    {"broadcast", "v4", "", nullptr, "4x", "%x : $X to $R"},
    {"broadcast", "rows", "3x", nullptr, "2x3x", "%x : $X to $R"},
    {"broadcast", "columns", "2x1x", nullptr, "2x3x", "%x : $X to $R"},
    {"extract", "v4", "4x", nullptr, "", "%x[2] : $R from $X"},
    {"extract", "v3.dynamic", "3x", nullptr, "", "%x[%n] : $R from $X"},
    {"extract", "v2x3.dynamic", "2x3x", nullptr, "", "%x[%m, %n] : $R from $X"},
    {"extract", "row", "2x3x", nullptr, "3x", "%x[1] : $R from $X"},
    {"insert", "v4", "", "4x", "4x", "%x, %y[2] : $X into $Y"},
    {"insert", "v3.dynamic", "", "3x", "3x", "%x, %y[%n] : $X into $Y"},
    {"insert", "v2x3.dynamic", "", "2x3x", "2x3x", "%x, %y[%m, %n] : $X into $Y"},
    {"insert", "row", "2x", "2x2x", "2x2x", "%x, %y[1] : $X into $Y"},
    {"from_elements", "v3", "", "", "3x", "%y, %x, %y : $R"},
    {"shuffle", "v4", "4x", "3x", "4x", "%x, %y [5, 0, 3, 6] : $X, $Y"},
    {"shuffle", "rows", "2x2x", "1x2x", "2x2x", "%x, %y [2, 0] : $X, $Y"},
    {"interleave", "v2", "2x", "2x", "4x", "%x, %y : $X -> $R"},
    {"interleave", "v3", "3x", "3x", "6x", "%x, %y : $X -> $R"},
    {"shape_cast", "v6", "6x", nullptr, "2x3x", "%x : $X to $R"},
    {"transpose", "v2x3", "2x3x", nullptr, "3x2x", "%x, [1, 0] : $X to $R"},
    {"transpose", "v2x2x2", "2x2x2x", nullptr, "2x2x2x", "%x, [1, 2, 0] : $X to $R"},
    {"extract_strided_slice", "v4", "4x", nullptr, "2x",
     "%x {offsets = [1], sizes = [2], strides = [1]} : $X to $R"},
    {"extract_strided_slice", "v2x3", "2x3x", nullptr, "2x2x",
     "%x {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : $X to $R"},
    {"insert_strided_slice", "v4", "2x", "4x", "4x",
     "%x, %y {offsets = [1], strides = [1]} : $X into $Y"},
    {"insert_strided_slice", "v2x3", "2x", "2x3x", "2x3x",
     "%x, %y {offsets = [1, 1], strides = [1]} : $X into $Y"},
};

void addMove(Cases &cases, const Move &move) {
  auto typeOf = [](const char *shape) {
    return shape && *shape ? "vector<" + std::string(shape) + "$T>" : "$T";
  };
  llvm::StringRef syntax = move.syntax;
  std::string body = "%x = suite.input any : $X\n";
  if (move.y)
    body += "%y = suite.input any : $Y\n";
  if (syntax.contains("%m"))
    body += "%m = suite.input [0, 1] : index\n";
  if (syntax.contains("%n"))
    body += "%n = suite.input [0, 1, 2] : index\n";
  std::string op = "vector." + std::string(move.op);
  body += llvm::formatv("%result = {0} {1}\nsuite.output %result : $R", op, syntax);
  add(cases, "op",
      {op, kAllTypes, move.variant,
       fill(body, {{'X', typeOf(move.x)}, {'Y', typeOf(move.y)}, {'R', typeOf(move.result)}})});
}

void addSplits(Cases &cases) {
  add(cases, "op",
      {{"vector.to_elements", kAllTypes, "v3", R"(
      %x = suite.input any : vector<3x$T>
      %first, %second, %third = vector.to_elements %x : vector<3x$T>
      suite.output %third : $T
      suite.output %first : $T
      suite.output %second : $T)"},
       {"vector.deinterleave", kAllTypes, "v4", R"(
      %x = suite.input any : vector<4x$T>
      %even, %odd = vector.deinterleave %x : vector<4x$T> -> vector<2x$T>
      suite.output %even : vector<2x$T>
      suite.output %odd : vector<2x$T>)"}});
}

void addBitcasts(Cases &cases) {
  constexpr unsigned kMostElements = 8;
  for (ElementType from : inListingOrder(kIntegerOrFloatTypes)) {
    for (ElementType to : inListingOrder(kIntegerOrFloatTypes)) {
      unsigned bits =
          std::max({widthOf(from), widthOf(to), 2 * std::min(widthOf(from), widthOf(to))});
      if (from == to || bits / std::min(widthOf(from), widthOf(to)) > kMostElements)
        continue;
      add(cases, "op",
          {"vector.bitcast",
           {from},
           "to-" + textOf(to),
           fill(R"(
        %x = suite.input any : $X
        %result = vector.bitcast %x : $X to $R
        suite.output %result : $R)",
                {{'X', llvm::formatv("vector<{0}x$T>", bits / widthOf(from))},
                 {'R', llvm::formatv("vector<{0}x{1}>", bits / widthOf(to), textOf(to))}})});
    }
  }
}

void addMasks(Cases &cases) {
  add(cases, "op",
      {{"vector.step", {Index}, "v5", R"(
      %steps = vector.step : vector<5xindex>
      suite.output %steps : vector<5xindex>)"},
       {"vector.create_mask", {I1}, "v4", R"(
      %count = suite.input [0, 1, 3, 4, 5, -1, -2147483648, 2147483647] : index
      %mask = vector.create_mask %count : vector<4xi1>
      suite.output %mask : vector<4xi1>)"},
       {"vector.create_mask", {I1}, "v2x3", R"(
      %rows = suite.input [0, 1, 2, 3, -1] : index
      %columns = suite.input [1, 2, 4] : index
      %mask = vector.create_mask %rows, %columns : vector<2x3xi1>
      suite.output %mask : vector<2x3xi1>)"},
       {"vector.constant_mask", {I1}, "v2x3", R"(
      %mask = vector.constant_mask [1, 2] : vector<2x3xi1>
      suite.output %mask : vector<2x3xi1>)"}});
}

void addReductions(Cases &cases) {
  addCombined(cases, "op", {"vector.reduction", kAllTypes, "$K.v4", R"(
      %x = suite.input $V : vector<4x$T>
      %result = vector.reduction <$K>, %x : vector<4x$T> into $T
      suite.output %result : $T)"});
  addCombined(cases, "op", {"vector.mask", kAllTypes, "reduction.$K", R"(
      %x = suite.input $V : vector<3x$T>
      %start = suite.input $V : $T
      %mask = suite.input any : vector<3xi1>
      %result = vector.mask %mask {
        vector.reduction <$K>, %x, %start : vector<3x$T> into $T
      } : vector<3xi1> -> $T
      suite.output %result : $T)"});
  addCombined(cases, "op", {"vector.multi_reduction", kAllTypes, "$K.v2x2", R"(
      %x = suite.input $V : vector<2x2x$T>
      %start = suite.input $V : vector<2x$T>
      %result = vector.multi_reduction <$K>, %x, %start [0] : vector<2x2x$T> to vector<2x$T>
      suite.output %result : vector<2x$T>)"});
  add(cases, "op",
      {{"vector.outerproduct", kAllTypes, "v2x3", R"(
      %x = suite.input terms : vector<2x$T>
      %y = suite.input terms : vector<3x$T>
      %start = suite.constant terms : vector<2x3x$T>
      %result = vector.outerproduct %x, %y, %start : vector<2x$T>, vector<3x$T>
      suite.output %result : vector<2x3x$T>)"},
       {"vector.contract", kAllTypes, "dot", R"(
      %x = suite.input terms : vector<4x$T>
      %y = suite.input terms : vector<4x$T>
      %start = suite.input terms : $T
      %result = vector.contract {iterator_types = ["reduction"],
        indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>]
      } %x, %y, %start : vector<4x$T>, vector<4x$T> into $T
      suite.output %result : $T)"},
       {"vector.contract", kAllTypes, "matmul", R"(
      %x = suite.input terms : vector<2x3x$T>
      %y = suite.constant terms : vector<3x2x$T>
      %start = suite.constant terms : vector<2x2x$T>
      %result = vector.contract {iterator_types = ["parallel", "parallel", "reduction"],
        indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>,
        affine_map<(m, n, k) -> (m, n)>]
      } %x, %y, %start : vector<2x3x$T>, vector<3x2x$T> into vector<2x2x$T>
      suite.output %result : vector<2x2x$T>)"}});
}

} // namespace

void addVectorOps(Cases &cases) {
  for (const Move &move : kMoves)
    addMove(cases, move);
  addSplits(cases);
  addBitcasts(cases);
  addMasks(cases);
  addReductions(cases);
}

} // namespace vksmith::suite
