// Branches, loops and calls. Neighbouring threads take different paths through each.
#include "conformance/suite/families/Families.h"

namespace vksmith::suite {
namespace {

void addBranches(Cases &cases) {
  add(cases, "control",
      {{"scf.if", kAllTypes, "results", R"(
      %condition = suite.input any : i1
      %x = suite.input any : $T
      %y = suite.input any : $T
      %first, %second = scf.if %condition -> ($T, $T) {
        scf.yield %x, %y : $T, $T
      } else {
        scf.yield %y, %x : $T, $T
      }
      suite.output %first : $T
      suite.output %second : $T)"},
       {"scf.if", kAllTypes, "vector", R"(
      %condition = suite.input any : i1
      %x = suite.input any : vector<3x$T>
      %result = scf.if %condition -> vector<3x$T> {
        scf.yield %x : vector<3x$T>
      } else {
        %y = suite.constant any : vector<3x$T>
        scf.yield %y : vector<3x$T>
      }
      suite.output %result : vector<3x$T>)"},
       {"scf.if", {I32}, "nested", R"(
      %outer = suite.input [0, 1, 1] : i1
      %inner = suite.input [0, 1] : i1
      scf.if %outer {
        scf.if %inner {
          suite.output %k1 : i32
        } else {
          suite.output %k2 : i32
        }
        suite.output %k3 : i32
      }
      suite.output %k4 : i32)"},
       {"scf.if", {I32}, "guards-division", R"(
      %x = suite.input [7, -9, 100] : i32
      %y = suite.input [0, 2, 0, -3] : i32
      %is_safe = arith.cmpi ne, %y, %k0 : i32
      scf.if %is_safe {
        %quotient = arith.divsi %x, %y : i32
        suite.output %quotient : i32
      })"},
       {"scf.if", {I32}, "memref", R"(
      %left = suite.argument any : memref<16xi32>
      %right = suite.argument any : memref<16xi32>
      %condition = suite.input any : i1
      %chosen = scf.if %condition -> memref<16xi32> {
        scf.yield %left : memref<16xi32>
      } else {
        scf.yield %right : memref<16xi32>
      }
      %old = memref.load %chosen[%i] : memref<16xi32>
      memref.store %k7, %chosen[%i] : memref<16xi32>
      suite.output %old : i32)"},
       {"scf.index_switch", kAllTypes, "", R"(
      %choice = suite.input [0, 1, 5, -2, 2147483647, 4] : index
      %x = suite.input any : $T
      %y = suite.input any : $T
      %z = suite.input any : $T
      %result = scf.index_switch %choice -> $T
      case 5 {
        scf.yield %x : $T
      }
      case -2 {
        scf.yield %y : $T
      }
      default {
        scf.yield %z : $T
      }
      suite.output %result : $T)"},
       {"scf.execute_region", {I32}, "two-exits", R"(
      %condition = suite.input any : i1
      %x = suite.input any : i32
      %result = scf.execute_region -> i32 {
        cf.cond_br %condition, ^early, ^late
      ^early:
        scf.yield %x : i32
      ^late:
        %more = arith.addi %x, %k9 : i32
        scf.yield %more : i32
      }
      suite.output %result : i32)"}});
}

void addLoops(Cases &cases) {
  add(cases, "control",
      {{"scf.for", kAllTypes, "carried", R"(
      %trips = suite.input [1, 2, 3, 5, 8] : index
      %x = suite.input terms : $T
      %y = suite.input terms : $T
      %older, %newer = scf.for %n = %c0 to %trips step %c1 iter_args(%a = %x, %b = %y) -> ($T, $T) {
        %sum = $A %a, %b : $T
        scf.yield %b, %sum : $T, $T
      }
      suite.output %older : $T
      suite.output %newer : $T)"},
       {"scf.for", kAllTypes, "zero-trips", R"(
      %end = suite.input [0, 1, -3, 2] : index
      %x = suite.input any : $T
      %y = suite.input any : $T
      %result = scf.for %n = %c0 to %end step %c1 iter_args(%last = %x) -> $T {
        scf.yield %y : $T
      }
      suite.output %result : $T)"},
       {"scf.for", kIntegerTypes.without({I1}), "signed-counter", R"(
      %start = suite.input [-128, -5, 0] : $T
      %end = suite.input [1, 9, 60, 100] : $T
      %step = suite.input [1, 2, 7, 20, 27] : $T
      %total = scf.for %n = %start to %end step %step iter_args(%sum = %step) -> $T : $T {
        %more = arith.addi %sum, %n : $T
        scf.yield %more : $T
      }
      suite.output %total : $T)"},
       {"scf.for", kIntegerTypes.without({I1}), "unsigned-counter", R"(
      %start = suite.input [-20, -9, -3] : $T
      %end = suite.input [-2, 5, -10, -4] : $T
      %step = suite.constant [1] : $T
      %total = scf.for unsigned %n = %start to %end step %step iter_args(%sum = %step) -> $T : $T {
        %more = arith.addi %sum, %n : $T
        scf.yield %more : $T
      }
      suite.output %total : $T)"},
       {"scf.for", {I32}, "triangular", R"(
      %size = suite.input [1, 2, 3, 6, 9] : i32
      %total = scf.for %row = %k0 to %size step %k1 iter_args(%outer = %k1) -> i32 : i32 {
        %sum = scf.for %column = %row to %size step %k1 iter_args(%inner = %outer) -> i32 : i32 {
          %scaled = arith.muli %inner, %k3 : i32
          %more = arith.addi %scaled, %column : i32
          scf.yield %more : i32
        }
        scf.yield %sum : i32
      }
      suite.output %total : i32)"},
       {"scf.for", {I32}, "stores", R"(
      %rows = suite.argument any : memref<16x8xi32>
      %start = suite.input [0, 1, 7, 8] : index
      %step = suite.input [1, 2, 3] : index
      scf.for %n = %start to %c8 step %step {
        %value = arith.index_cast %n : index to i32
        memref.store %value, %rows[%i, %n] : memref<16x8xi32>
      })"},
       {"scf.while", kAllTypes, "carried", R"(
      %trips = suite.input [0, 1, 2, 5, 8] : i32
      %x = suite.input terms : $T
      %y = suite.input terms : $T
      %count, %total = scf.while (%n = %k0, %sum = %x) : (i32, $T) -> (i32, $T) {
        %goes_on = arith.cmpi slt, %n, %trips : i32
        %more = $A %sum, %y : $T
        scf.condition(%goes_on) %n, %more : i32, $T
      } do {
      ^body(%n: i32, %sum: $T):
        %next = arith.addi %n, %k1 : i32
        scf.yield %next, %sum : i32, $T
      }
      suite.output %count : i32
      suite.output %total : $T)"},
       {"scf.while", {I32}, "store-in-condition", R"(
      %trips = suite.input [0, 1, 2, 5, 8] : i32
      %last = scf.while (%n = %k0) : (i32) -> i32 {
        suite.output %n : i32
        %goes_on = arith.cmpi slt, %n, %trips : i32
        scf.condition(%goes_on) %n : i32
      } do {
      ^body(%n: i32):
        %next = arith.addi %n, %k1 : i32
        scf.yield %next : i32
      })"},
       {"scf.while", {I32}, "loop-in-condition", R"(
      %limit = suite.input [0, 3, 20, 100, 999] : i32
      %result = scf.while (%x = %k1) : (i32) -> i32 {
        %grown = scf.for %n = %c0 to %c2 step %c1 iter_args(%y = %x) -> i32 {
          %twice = arith.addi %y, %y : i32
          scf.yield %twice : i32
        }
        %goes_on = arith.cmpi slt, %grown, %limit : i32
        scf.condition(%goes_on) %grown : i32
      } do {
      ^body(%x: i32):
        %next = arith.addi %x, %k1 : i32
        scf.yield %next : i32
      }
      suite.output %result : i32)"},
       {"scf.parallel", {I32, F32}, "reduction", R"(
      %rows = suite.argument terms : memref<16x2x3x$T>
      %end = suite.input [0, 1, 2, 3] : index
      %start = suite.input terms : $T
      %total = scf.parallel (%m, %n) = (%c0, %c0) to (%c2, %end) step (%c1, %c1) init (%start) -> $T {
        %term = memref.load %rows[%i, %m, %n] : memref<16x2x3x$T>
        scf.reduce(%term : $T) {
        ^combine(%a: $T, %b: $T):
          %sum = $A %a, %b : $T
          scf.reduce.return %sum : $T
        }
      }
      suite.output %total : $T)"},
       {"scf.forall", {I32}, "", R"(
      %rows = suite.argument any : memref<16x2x3xi32>
      %end = suite.input [0, 1, 2, 3] : index
      scf.forall (%m, %n) in (2, %end) {
        %old = memref.load %rows[%i, %m, %n] : memref<16x2x3xi32>
        %new = arith.addi %old, %k5 : i32
        memref.store %new, %rows[%i, %m, %n] : memref<16x2x3xi32>
      })"}});
}

void addBlocks(Cases &cases) {
  add(cases, "control",
      {{"cf.cond_br", kAllTypes, "diamond", R"(
      %condition = suite.input any : i1
      %x = suite.input any : $T
      %y = suite.input any : $T
      cf.cond_br %condition, ^join(%x : $T), ^other
    ^other:
      cf.br ^join(%y : $T)
    ^join(%result: $T):
      suite.output %result : $T)"},
       {"cf.br", kAllTypes, "swapping-loop", R"(
      %trips = suite.input [0, 1, 2, 3, 6] : i32
      %x = suite.input any : $T
      %y = suite.input any : $T
      cf.br ^loop(%k0, %x, %y : i32, $T, $T)
    ^loop(%n: i32, %a: $T, %b: $T):
      %next = arith.addi %n, %k1 : i32
      %goes_on = arith.cmpi slt, %n, %trips : i32
      cf.cond_br %goes_on, ^loop(%next, %b, %a : i32, $T, $T), ^done
    ^done:
      suite.output %a : $T)"},
       {"cf.cond_br", {I32}, "irreducible", R"(
      %entry = suite.input any : i1
      %x = suite.input [1, 2, 30, 99, 500] : i32
      cf.cond_br %entry, ^double(%x : i32), ^advance(%x : i32)
    ^double(%a: i32):
      %twice = arith.addi %a, %a : i32
      %is_small = arith.cmpi slt, %twice, %k100 : i32
      cf.cond_br %is_small, ^advance(%twice : i32), ^done(%twice : i32)
    ^advance(%b: i32):
      %more = arith.addi %b, %k3 : i32
      %is_low = arith.cmpi slt, %more, %k70 : i32
      cf.cond_br %is_low, ^double(%more : i32), ^done(%more : i32)
    ^done(%result: i32):
      suite.output %result : i32)"},
       {"cf.switch", kIntegerTypes.without({I1}), "", R"(
      %choice = suite.input [0, 1, -1, -128, 127, 7, 2] : $T
      cf.switch %choice : $T, [
        default: ^join(%k10 : i32), 0: ^join(%k11 : i32), -128: ^join(%k12 : i32),
        -1: ^shared, 127: ^shared]
    ^shared:
      cf.br ^join(%k13 : i32)
    ^join(%result: i32):
      suite.output %result : i32)"},
       {"gpu.return", {I32}, "early", R"(
      %leaves = suite.input any : i1
      suite.output %k1 : i32
      cf.cond_br %leaves, ^leave, ^stay
    ^leave:
      gpu.return
    ^stay:
      suite.output %k2 : i32)"},
       {"ub.unreachable", {I32}, "untaken", R"(
      %never = suite.input [0] : i1
      %x = suite.input any : i32
      cf.cond_br %never, ^nowhere, ^stay
    ^nowhere:
      ub.unreachable
    ^stay:
      suite.output %x : i32)"},
       {"cf.assert", {I1}, "holds", R"(
      %always = suite.input [1] : i1
      cf.assert %always, "an assertion that holds has failed"
      suite.output %always : i1)"}});
}

void addCalls(Cases &cases) {
  add(cases, "control",
      {{"func.call", kAllTypes, "two-returns", R"(
      %condition = suite.input any : i1
      %x = suite.input any : $T
      %y = suite.input any : $T
      %first, %second = func.call @order(%condition, %x, %y) : (i1, $T, $T) -> ($T, $T)
      suite.output %first : $T
      suite.output %second : $T)",
        R"(
      func.func @order(%keeps: i1, %a: $T, %b: $T) -> ($T, $T) {
        cf.cond_br %keeps, ^keep, ^swap
      ^keep:
        return %a, %b : $T, $T
      ^swap:
        return %b, %a : $T, $T
      })"},
       {"func.call",
        {I32},
        "nested-with-memref",
        R"(
      %counters = suite.argument any : memref<16xi32>
      %x = suite.input any : i32
      func.call @add_twice(%counters, %i, %x) : (memref<16xi32>, index, i32) -> ())",
        R"(
      func.func @add(%counters: memref<16xi32>, %at: index, %x: i32) {
        %old = memref.load %counters[%at] : memref<16xi32>
        %new = arith.addi %old, %x : i32
        memref.store %new, %counters[%at] : memref<16xi32>
        return
      }
      func.func @add_twice(%counters: memref<16xi32>, %at: index, %x: i32) {
        call @add(%counters, %at, %x) : (memref<16xi32>, index, i32) -> ()
        call @add(%counters, %at, %x) : (memref<16xi32>, index, i32) -> ()
        return
      })"}});
}

void addAffineOps(Cases &cases) {
  for (const char *division : {"floordiv", "ceildiv", "mod"})
    add(cases, "control",
        {"affine.apply",
         {Index},
         division,
         fill(R"(
      %x = suite.input [0, 1, -1, 6, -6, 7, -7, 2147483647, -2147483647] : index
      %result = affine.apply affine_map<(x) -> (x $D 6)>(%x)
      suite.output %result : index)",
              {{'D', division}})});
  for (const char *op : {"affine.min", "affine.max"})
    add(cases, "control",
        {op,
         {Index},
         "",
         fill(R"(
      %x = suite.input [0, 1, -1, 9, -20] : index
      %y = suite.input [3, -4, 100] : index
      %result = $O affine_map<(x, y) -> (x, y - x, 2)>(%x, %y)
      suite.output %result : index)",
              {{'O', op}})});
  add(cases, "control",
      {{"affine.for", {I32}, "", R"(
      %end = suite.input [0, 1, 2, 6, 50] : index
      %total = affine.for %n = 1 to min affine_map<()[e] -> (e, 9)>()[%end] step 2 iter_args(%sum = %k7) -> i32 {
        %term = arith.index_cast %n : index to i32
        %more = arith.addi %sum, %term : i32
        affine.yield %more : i32
      }
      suite.output %total : i32)"},
       {"affine.if", {I32}, "", R"(
      %x = suite.input [0, 2, 3, 4, -2, 8, 10] : index
      %result = affine.if affine_set<(x) : (x >= 0, 8 - x >= 0, x mod 2 == 0)>(%x) -> i32 {
        affine.yield %k1 : i32
      } else {
        affine.yield %k2 : i32
      }
      suite.output %result : i32)"},
       {"affine.parallel", {I32}, "", R"(
      %rows = suite.argument any : memref<16x6xi32>
      %total = affine.parallel (%m, %n) = (0, 0) to (2, 3) reduce ("addi") -> i32 {
        %term = affine.load %rows[symbol(%i), %m * 3 + %n] : memref<16x6xi32>
        affine.yield %term : i32
      }
      suite.output %total : i32)"},
       {"affine.delinearize_index", {Index}, "", R"(
      %x = suite.input [0, 1, 4, 5, 14, 15, 59] : index
      %plane, %row, %column = affine.delinearize_index %x into (4, 3, 5) : index, index, index
      suite.output %plane : index
      suite.output %row : index
      suite.output %column : index)"},
       {"affine.linearize_index", {Index}, "", R"(
      %row = suite.input [0, 1, 3] : index
      %column = suite.input [0, 1, 2, 4] : index
      %width = suite.input [5, 1000] : index
      %result = affine.linearize_index [%row, %column] by (4, %width) : index
      suite.output %result : index)"}});
}

} // namespace

void addControlFlow(Cases &cases) {
  addBranches(cases);
  addLoops(cases);
  addBlocks(cases);
  addCalls(cases);
  addAffineOps(cases);
}

} // namespace vksmith::suite
