// The small floats, integers of odd widths, and the ops that only ML compilers write.
#include "conformance/suite/families/Families.h"
#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::suite {
namespace {

using enum Feature;

/// The sketch's inputs and outputs are i32 and f32, and `$X` is the type under test.
void addOn(Cases &cases, const std::string &type, Sketch sketch) {
  sketch.types = {ElementType::I32};
  sketch.body = fill(sketch.body, {{'X', type}});
  size_t first = cases.size();
  add(cases, "ml", sketch);
  for (Case &each : llvm::drop_begin(cases, first)) {
    each.name = replaced(each.name, ".i32.", "." + llvm::StringRef(type).lower() + ".");
    each.type = type;
  }
}

void addOddIntegers(Cases &cases, unsigned width) {
  auto addOp = [&](const std::string &op, const std::string &lines,
                   const char *variant = "scalar") {
    const char *in = width < 32 ? "arith.trunci" : "arith.extsi",
               *out = width < 32 ? "arith.extsi" : "arith.trunci";
    std::string body = fill(R"(
      %x = suite.input any : i32
      %y = suite.input any : i32
      %a = $I %x : i32 to $X
      %b = $I %y : i32 to $X
      %one = arith.constant 1 : $X
      %width = arith.constant $W : $X
      %top = arith.constant $L : $X
      %largest = arith.constant $M : $X
      )" + lines + R"(
      %low = $O %result : $X to i32
      suite.output %low : i32
      %shifted = arith.shrui %result, %top : $X
      %sign = $O %shifted : $X to i32
      suite.output %sign : i32
      suite.launch 4 1 1 64 1 1)",
                            {{'I', in},
                             {'O', out},
                             {'W', std::to_string(width)},
                             {'L', std::to_string(width - 1)},
                             {'M', std::to_string(llvm::maxIntN(width))}});
    addOn(cases, "i" + std::to_string(width),
          {op, {}, variant, body, "", width < 32 ? FeatureSet() : FeatureSet{Int64}});
  };
  auto addBinary = [&](llvm::StringRef names, const char *second, const char *guard = "") {
    for (llvm::StringRef name : llvm::split(names, ' '))
      addOp("arith." + name.str(),
            llvm::formatv("{2}%result = arith.{0} %a, {1} : $X", name, second, guard));
  };
  addBinary("addi subi muli andi ori xori minsi minui maxsi maxui", "%b");
  addBinary("shli shrsi shrui", "%amount", "%amount = arith.remui %b, %width : $X\n");
  addBinary(
      "divsi divui remsi remui ceildivsi ceildivui floordivsi", "%divisor",
      "%positive = arith.andi %b, %largest : $X\n%divisor = arith.ori %positive, %one : $X\n");
  for (std::string op : {"math.absi", "math.ctlz", "math.cttz", "math.ctpop"})
    addOp(op, "%result = " + op + " %a : $X");
  addOp("memref.store", R"(%own = memref.alloca() : memref<3x$X>
      memref.store %a, %own[%c1] : memref<3x$X>
      memref.store %b, %own[%c2] : memref<3x$X>
      %result = memref.load %own[%c1] : memref<3x$X>)",
        "private");
}

void addSmallFloat(Cases &cases, const ElementInfo &type) {
  auto addOp = [&](const std::string &op, const std::string &lines,
                   const std::string &variant = "scalar") {
    addOn(cases, std::string(type.name),
          {op,
           {},
           variant,
           fill(R"(
      %x = arith.index_cast %i : index to i32
      %y = arith.muli %x, %k40503 : i32
      %z = arith.muli %y, %k77 : i32
      %aBits = arith.trunci %y : i32 to i$W
      %bBits = arith.trunci %z : i32 to i$W
      %a = arith.bitcast %aBits : i$W to $X
      %b = arith.bitcast %bBits : i$W to $X
      )" + lines + R"(
      %single = arith.extf %result : $X to f32
      suite.output %single : f32
      suite.launch 4 1 1 64 1 1)",
                {{'W', std::to_string(type.width)}})});
  };
  addOp("arith.extf", "%result = arith.bitcast %aBits : i$W to $X");
  for (std::string mode :
       {"to_nearest_even", "to_nearest_away", "upward", "downward", "toward_zero"})
    addOp("arith.truncf",
          R"(%whole = arith.sitofp %x : i32 to f32
      %step = arith.constant 0.0234375 : f32
      %wide = arith.mulf %whole, %step : f32
      %result = arith.truncf %wide )" +
              mode + " : f32 to $X",
          mode);
  if (type.type == ElementType::F8E8M0FNU)
    return;
  for (std::string op : {"arith.addf", "arith.mulf", "arith.maximumf"})
    addOp(op, "%result = " + op + " %a, %b : $X");
  addOp("arith.sitofp", "%result = arith.sitofp %x : i32 to $X");
  addOp("arith.scaling_truncf", R"(%scale = arith.constant 4.0 : f8E8M0FNU
      %wide = arith.scaling_extf %a, %scale : $X, f8E8M0FNU to f32
      %larger = arith.constant 8.0 : f32
      %result = arith.scaling_truncf %wide, %larger : f32, f32 to $X)");
}

void addAggregates(Cases &cases) {
  for (std::string inclusive : {"true", "false"})
    addOn(cases, "i32",
          {"vector.scan",
           {},
           inclusive == "true" ? "inclusive" : "exclusive",
           R"(
      %x = suite.input any : vector<2x3xi32>
      %y = suite.input any : vector<2xi32>
      %all, %last = vector.scan <add>, %x, %y {inclusive = )" +
               inclusive + R"(, reduction_dim = 1 : i64} : vector<2x3xi32>, vector<2xi32>
      suite.output %all : vector<2x3xi32>
      suite.output %last : vector<2xi32>)"});
  addOn(cases, "i32", {"vector.outerproduct", {}, "masked", R"(
      %x = suite.input any : vector<2xi32>
      %y = suite.input any : vector<3xi32>
      %sums = suite.input any : vector<2x3xi32>
      %mask = vector.create_mask %c1, %i : vector<2x3xi1>
      %result = vector.mask %mask { vector.outerproduct %x, %y, %sums : vector<2xi32>, vector<3xi32> } : vector<2x3xi1> -> vector<2x3xi32>
      suite.output %result : vector<2x3xi32>)"});
  addOn(cases, "i32", {"vector.type_cast", {}, "private", R"(
      %x = suite.input any : vector<3xi32>
      %own = memref.alloca() : memref<2x3xi32>
      %grouped = vector.type_cast %own : memref<2x3xi32> to memref<2xvector<3xi32>>
      memref.store %x, %grouped[%c1] : memref<2xvector<3xi32>>
      %result = memref.load %own[%c1, %c2] : memref<2x3xi32>
      suite.output %result : i32)"});
  addOn(cases, "i32", {"gpu.warp_execute_on_lane_0", {}, "reversed", R"(
      %x = suite.input any : vector<2xi32>
      %lane = arith.remui %i, %c4 : index
      %result = gpu.warp_execute_on_lane_0(%lane)[4] args(%x : vector<2xi32>) -> (vector<2xi32>) {
      ^warp(%all: vector<8xi32>):
        %reversed = vector.shuffle %all, %all [7, 6, 5, 4, 3, 2, 1, 0] : vector<8xi32>, vector<8xi32>
        gpu.yield %reversed : vector<8xi32>
      }
      suite.output %result : vector<2xi32>)"});
}

/// Each subgroup has a tile of its own.
void addMatrices(Cases &cases, const std::string &factors, const std::string &sum, int side) {
  bool isInteger = sum == "i32";
  auto addOp = [&](const char *variant, const std::string &lines) {
    Sketch sketch{"gpu.subgroup_mma_store_matrix",
                  {},
                  variant + std::to_string(side) + "-" + sum,
                  fill(fill(R"(
      %factors = suite.argument [0, 1, 2, 3, -1, -2, 1] : memref<$Nx$Nx$F>
      %sums = suite.argument [1, 0, -3, 2, 5] : memref<4x$Nx$Nx$U>
      %lanes = gpu.subgroup_size : index
      %tile = arith.divui %i, %lanes : index
      %a = gpu.subgroup_mma_load_matrix %factors[%c0, %c0] {leadDimension = $N : index} : memref<$Nx$Nx$F> -> $L
      %b = gpu.subgroup_mma_load_matrix %factors[%c0, %c0] {leadDimension = $N : index, transpose} : memref<$Nx$Nx$F> -> $R
      %c = gpu.subgroup_mma_load_matrix %sums[%tile, %c0, %c0] {leadDimension = $N : index} : memref<4x$Nx$Nx$U> -> $C
      %d = gpu.subgroup_mma_compute %a, %b, %c : $L, $R -> $C
      )" + lines + R"(
      gpu.subgroup_mma_store_matrix %result, %sums[%tile, %c0, %c0] {leadDimension = $N : index} : $C, memref<4x$Nx$Nx$U>)",
                            {{'L', R"(!gpu.mma_matrix<$Nx$Nx$X, "AOp">)"},
                             {'R', R"(!gpu.mma_matrix<$Nx$Nx$X, "BOp">)"},
                             {'C', R"(!gpu.mma_matrix<$Nx$Nx$U, "COp">)"}}),
                       {{'N', std::to_string(side)},
                        {'F', isInteger ? "i8" : factors},
                        {'U', sum},
                        {'P', isInteger ? "addi" : "addf"},
                        {'V', isInteger ? "3" : "3.0"}})};
    sketch.needs = {SubgroupBasic, SubgroupShuffle, FullSubgroups};
    // With four lanes and no f16, it keeps SwiftShader's compiler busy for half a minute.
    sketch.needs.set(Float16, sum == "f16" && side > 8);
    sketch.isBySubgroup = true;
    addOn(cases, factors, sketch);
  };
  addOp("product", R"(%three = arith.constant $V : $U
      %splat = gpu.subgroup_mma_constant_matrix %three : $C
      %result = gpu.subgroup_mma_elementwise $P %d, %splat : ($C, $C) -> $C)");
  if (side == 8)
    addOp("lanes", R"(%each = arith.divui %c64, %lanes : index
      %result = scf.for %at = %c0 to %each step %c1 iter_args(%matrix = %d) -> ($C) {
        %own = gpu.subgroup_mma_extract_thread_local %matrix[%at] : $C -> $U
        %twice = arith.$P %own, %own : $U
        %next = gpu.subgroup_mma_insert_thread_local %twice, %matrix[%at] : $U, $C -> $C
        scf.yield %next : $C
      })");
}

} // namespace

void addMachineLearning(Cases &cases) {
  for (unsigned width : {2, 4, 7, 24, 48})
    addOddIntegers(cases, width);
  for (const ElementInfo &type : kSmallFloatTable)
    addSmallFloat(cases, type);
  addAggregates(cases);
  for (int side : {8, 16})
    for (auto [factors, sum] :
         {std::pair{"f16", "f16"}, {"f16", "f32"}, {"si8", "i32"}, {"ui8", "i32"}})
      addMatrices(cases, factors, sum, side);
}

} // namespace vksmith::suite
