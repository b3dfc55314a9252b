// A case for each rule of the forms of SPIR-V. All have one kernel, with a place for every rule.
#include "conformance/suite/families/Families.h"

#include "conformance/suite/Scaffold.h"
#include "lowering/forms/Forms.h"
#include "support/Text.h"

#include "llvm/Support/FormatVariadic.h"

namespace vksmith::suite {
namespace {

constexpr const char *kBody = R"(
  %x = suite.input any : i32
  %y = suite.input any : i32
  %f = suite.input terms : f32
  %g = suite.input terms : f32
  %sum = arith.addf %f, %g : f32
  %difference = arith.subf %sum, %f : f32
  %isLess = arith.cmpf olt, %difference, %f : f32
  suite.output %difference : f32
  %looped = scf.for %step = %c0 to %c3 step %c1 iter_args(%sofar = %x) -> i32 {
    %isBelow = arith.cmpi slt, %sofar, %y : i32
    %next = scf.if %isBelow -> i32 {
      %tripled = arith.muli %sofar, %k3 : i32
      scf.yield %tripled : i32
    } else {
      %lessened = arith.subi %sofar, %y : i32
      scf.yield %lessened : i32
    }
    scf.yield %next : i32
  }
  %amount = arith.andi %y, %k31 : i32
  %left = arith.shli %x, %amount : i32
  %right = arith.shrui %looped, %k5 : i32
  %signed = arith.shrsi %x, %amount : i32
  %least = arith.minsi %left, %signed : i32
  %most = arith.maxui %right, %y : i32
  %isAbove = arith.cmpi ugt, %least, %most : i32
  %both = arith.andi %isAbove, %isLess : i1
  %either = arith.ori %isAbove, %isLess : i1
  %first = arith.select %both, %looped, %least : i32
  %second = arith.select %either, %most, %left : i32
  %mixed = arith.xori %first, %second : i32
  %result = arith.addi %mixed, %looped : i32
  suite.output %result : i32
  suite.launch 2 1 1 64 1 1)";

} // namespace

void addSpirvForms(Cases &cases) {
  // Each gives a rule other types, sizes and constants.
  constexpr int kSeeds = 2;
  for (const forms::RuleInfo &rule : forms::allRules())
    for (int seed = 0; seed < kSeeds; ++seed)
      cases.push_back(
          {llvm::formatv("spirv.{0}.{1}", rule.name, seed), "", "", rule.needs,
           [&rule, seed](const Target &target) {
             constexpr const char *kFirst = "gpu.container_module";
             // Only a function that is called can have a control.
             std::string rules =
                 rule.name == "controls.functions" ? R"(functions", ")" + rule.name : rule.name;
             return replaced(scaffold({"", {}, "", kBody}, ElementType::I32, {}, target), kFirst,
                             llvm::formatv(R"({0}, {1} = ["{2}"], {3} = {4})", kFirst,
                                           forms::kFormsAttribute, rules, forms::kSeedAttribute,
                                           seed)
                                 .str());
           }});
}

} // namespace vksmith::suite
