// The launch ABI: ids, arguments, bindings, device memory and printing.
#include "conformance/suite/families/Families.h"

#include "llvm/Support/FormatVariadic.h"

namespace vksmith::suite {
namespace {

using llvm::formatv;

constexpr const char *kGroup = "abi", *kLaunch = "gpu.launch_func";

void addIds(Cases &cases) {
  for (const char *op :
       {"gpu.thread_id", "gpu.block_id", "gpu.global_id", "gpu.block_dim", "gpu.grid_dim"})
    for (const char *axis : {"x", "y", "z"})
      add(cases, kGroup,
          {op,
           {Index},
           axis,
           fill(R"(
        %seen = suite.argument any : memref<4x2x3x2x3x5xi32>
        %bx = gpu.block_id x
        %by = gpu.block_id y
        %bz = gpu.block_id z
        %tx = gpu.thread_id x
        %ty = gpu.thread_id y
        %tz = gpu.thread_id z
        %id = $O $X
        %word = arith.index_cast %id : index to i32
        memref.store %word, %seen[%bz, %by, %bx, %tz, %ty, %tx] : memref<4x2x3x2x3x5xi32>
        suite.launch 3 2 4 5 3 2)",
                {{'O', op}, {'X', axis}})});
}

void addSizes(Cases &cases) {
  auto launched = [&](const char *variant, const std::string &launches) {
    add(cases, kGroup, {kLaunch, {I32}, variant, R"(
      %counts = suite.argument any : memref<1024xi32>
      %width = gpu.block_dim x
      %step = arith.index_cast %width : index to i32
      %old = memref.load %counts[%i] : memref<1024xi32>
      %new = arith.addi %old, %step : i32
      memref.store %new, %counts[%i] : memref<1024xi32>
      )" + launches});
  };
  launched("one-thread", "suite.launch 1 1 1 1 1 1");
  launched("widest-portable-block", "suite.launch 3 1 1 128 1 1");
  launched("many-blocks", "suite.launch 1000 1 1 1 1 1");
  launched("two-grids", "suite.launch 2 1 1 7 1 1\nsuite.launch 5 1 1 7 1 1");
  launched("two-blocks", "suite.launch 2 1 1 7 1 1\nsuite.launch 2 1 1 33 1 1");
}

void addValues(Cases &cases) {
  auto passed = [&](const char *variant, std::initializer_list<const char *> types) {
    std::string body;
    for (auto [position, type] : llvm::enumerate(types))
      body +=
          formatv("%x{0} = suite.argument any : {1}\nsuite.output %x{0} : {1}\n", position, type);
    add(cases, kGroup, {kLaunch, kAllTypes, variant, body});
  };
  // The word before them leaves 64-bit values unaligned.
  passed("scalars", {"i32", "$T", "$T", "$T"});
  passed("vectors", {"vector<3x$T>", "vector<2x2x$T>"});
  // 128 bytes are the most that travel as push constants.
  for (unsigned words : {32, 33})
    add(cases, kGroup,
        {kLaunch,
         {I32},
         formatv("{0}-words", words),
         fill(R"(
      %words = suite.argument any : vector<$Nxi32>
      %at = suite.input [0, 1, 15, 30, $L] : index
      %word = vector.extract %words[%at] : i32 from vector<$Nxi32>
      suite.output %word : i32)",
              {{'N', std::to_string(words)}, {'L', std::to_string(words - 1)}})});
}

void addBuffers(Cases &cases) {
  // `host` makes %view, of type `$W`, from %whole, of type `$M`.
  auto passed = [&](const char *op, const char *variant, const char *type, const char *position,
                    const std::string &host, const char *after = "") {
    add(cases, kGroup,
        {op, kAllTypes, variant,
         fill("%whole = suite.global any : $M\n" + host + R"(
      suite.pass %view : $W
      %x = suite.input any : $T
      %old = memref.load %view[$P] : $W
      memref.store %x, %view[$P] : $W
      suite.output %old : $T
      )" + after,
              {{'M', "memref<17x7x$T>"}, {'W', type}, {'P', position}})});
  };
  passed(kLaunch, "dynamic-shape", "memref<?x?x$T>", "%i, %c5",
         "suite.host %view = memref.cast %whole : $M to $W");
  passed(kLaunch, "strided", "memref<16x3x$T, strided<[7, 2], offset: 8>>", "%i, %c2",
         "suite.host %view = memref.subview %whole[1, 1] [16, 3] [1, 2] : $M to $W");
  passed(kLaunch, "dynamic-layout", "memref<?x?x$T, strided<[?, ?], offset: ?>>", "%i, %c1",
         "suite.host %view = memref.subview %whole[%c1, %c2] [%c16, %c2] [%c1, %c3] : $M to $W");
  passed(kLaunch, "rank-zero", "memref<$T, strided<[], offset: 9>>", "",
         "suite.host %view = memref.subview %whole[1, 2] [1, 1] [1, 1] : $M to $W",
         "suite.launch 1 1 1 1 1 1");
  passed("gpu.alloc", "", "memref<17x7x$T>", "%i, %c5",
         "suite.host %view = gpu.alloc () : $W\nsuite.host gpu.memcpy %view, %whole : $W, $M");
  add(cases, kGroup, {{kLaunch, kAllTypes, "same-buffer-twice", R"(
      %first = suite.argument any : memref<16x$T>
      suite.host %second = memref.get_global @first : memref<16x$T>
      suite.pass %second : memref<16x$T>
      %x = suite.input any : $T
      %before = memref.load %second[%i] : memref<16x$T>
      memref.store %x, %first[%i] : memref<16x$T>
      %after = memref.load %second[%i] : memref<16x$T>
      suite.output %before : $T
      suite.output %after : $T)"}});
}

void addPrinting(Cases &cases) {
  auto printed = [&](ElementTypeSet types, const char *format) {
    add(cases, kGroup,
        {"gpu.printf", types, "",
         fill(R"(
      %x = suite.input any : $T
      gpu.printf "thread %d has $F\n", %i, %x : index, $T)",
              {{'F', format}})});
  };
  printed(kIntegerOrIndexTypes, "%d");
  printed(kFloatTypes, "%a");
}

} // namespace

void addLaunches(Cases &cases) {
  addIds(cases);
  addSizes(cases);
  addValues(cases);
  addBuffers(cases);
  addPrinting(cases);
}

} // namespace vksmith::suite
