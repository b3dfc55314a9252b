// Values pass between the threads of a workgroup. Blocks are wider than any subgroup, and each
// thread reads from a distant one, so that a barrier that is lost or too weak can show.
#include "conformance/suite/families/Families.h"

namespace vksmith::suite {
namespace {

void addInWideBlocks(Cases &cases, std::initializer_list<Sketch> sketches) {
  for (Sketch sketch : sketches) {
    sketch.body = R"(
      %thread = gpu.thread_id x
      %mirror = arith.subi %c95, %thread : index
      )" + sketch.body +
                  "\nsuite.launch 2 1 1 96 1 1";
    add(cases, "barrier", sketch);
  }
}

void addExchange(Cases &cases, const char *op, ElementTypeSet types, const char *variant,
                 const char *space, const std::string &definition, const char *declarations = "") {
  std::map<char, std::string> type = {{'W', "memref<96x$T, " + std::string(space) + ">"}};
  addInWideBlocks(cases, {{op, types, variant,
                           fill(definition + R"(
      %x = suite.input any : $T
      memref.store %x, %shared[%thread] : $W
      gpu.barrier
      %y = memref.load %shared[%mirror] : $W
      suite.output %y : $T)",
                                type),
                           fill(declarations, type)}});
}

} // namespace

void addBarriers(Cases &cases) {
  constexpr const char *kOp = "gpu.barrier", *kWorkgroup = "#gpu.address_space<workgroup>";
  addExchange(cases, kOp, kAllTypes, "allocation", "3", "%shared = memref.alloc() : $W");
  addExchange(cases, kOp, kAllTypes, "attribution", kWorkgroup,
              "suite.attribution workgroup(%shared : $W)");
  addExchange(cases, kOp, {I32}, "global", "#spirv.storage_class<Workgroup>",
              "%shared = memref.get_global @shared : $W",
              "memref.global \"private\" @shared : $W = uninitialized");
  addExchange(cases, "gpu.dynamic_shared_memory", kIntegerOrFloatTypes.without({I1}), "",
              kWorkgroup, R"(
      suite.shared 800
      %pool = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      %shared = memref.view %pool[%c8][] : memref<?xi8, #gpu.address_space<workgroup>> to $W)");
  addInWideBlocks(cases, {{kOp, kAllTypes, "buffer", R"(
      %slots = suite.argument any : memref<2x96x$T>
      %block = gpu.block_id x
      %x = suite.input any : $T
      memref.store %x, %slots[%block, %thread] : memref<2x96x$T>
      gpu.barrier
      %y = memref.load %slots[%block, %mirror] : memref<2x96x$T>
      suite.output %y : $T)"},
                          {kOp, kAllTypes, "in-loop", R"(
      %shared = memref.alloc() : memref<96x$T, 3>
      %x = suite.input terms : $T
      %result = scf.for %round = %c0 to %c3 step %c1 iter_args(%mine = %x) -> $T {
        memref.store %mine, %shared[%thread] : memref<96x$T, 3>
        gpu.barrier
        %theirs = memref.load %shared[%mirror] : memref<96x$T, 3>
        gpu.barrier
        %sum = $A %theirs, %x : $T
        scf.yield %sum : $T
      }
      suite.output %result : $T)"},
                          {kOp, {I32}, "in-uniform-branch", R"(
      %shared = memref.alloc() : memref<96xi32, 3>
      %block = gpu.block_id x
      %x = suite.input any : i32
      %is_second = arith.cmpi eq, %block, %c1 : index
      scf.if %is_second {
        memref.store %x, %shared[%thread] : memref<96xi32, 3>
        gpu.barrier
        %y = memref.load %shared[%mirror] : memref<96xi32, 3>
        suite.output %y : i32
      })"},
                          {kOp, {I32}, "after-divergent-loop", R"(
      %shared = memref.alloc() : memref<96xi32, 3>
      %trips = suite.input [1, 2, 9, 4, 20] : i32
      scf.for %n = %k0 to %trips step %k1 : i32 {
        memref.store %n, %shared[%thread] : memref<96xi32, 3>
      }
      gpu.barrier
      %y = memref.load %shared[%mirror] : memref<96xi32, 3>
      suite.output %y : i32)"},
                          {kOp,
                           {I32},
                           "in-callee",
                           R"(
      %shared = memref.alloc() : memref<96xi32, 3>
      %x = suite.input any : i32
      memref.store %x, %shared[%thread] : memref<96xi32, 3>
      func.call @wait() : () -> ()
      %y = memref.load %shared[%mirror] : memref<96xi32, 3>
      suite.output %y : i32)",
                           R"(
      func.func @wait() {
        gpu.barrier
        return
      })"}});
}

} // namespace vksmith::suite
