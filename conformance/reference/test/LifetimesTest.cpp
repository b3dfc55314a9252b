// Faults of lifetimes, views and ordering, each beside its sound twin.
#include "conformance/reference/test/Twins.h"

namespace vksmith::reference::test {
namespace {

const std::string kAlloc = "%m = memref.alloc() : memref<i32>\n";
const std::string kFree = "memref.dealloc %m : memref<i32>\n";
const std::string kStore = "memref.store %one, %m[] : memref<i32>\n";

/// Each trip reads what the one before allocated with memref.`$`.
const std::string kCarried = kAlloc + kStore + R"(
  %last = scf.for %i = %c0 to %c3 step %c1 iter_args(%old = %m) -> memref<i32> {
    %new = memref.$() : memref<i32>
    %x = memref.load %old[] : memref<i32>
    memref.store %x, %new[] : memref<i32>
    scf.yield %new : memref<i32>
  })";

/// %t1 follows a launch that writes %g[0] and reads %g[1]. %t0 comes before it.
std::string afterLaunch(const std::string &rest) {
  return host(R"(
    %h = memref.alloc() : memref<2xi32>
    %g = gpu.alloc host_shared () : memref<2xi32>
    gpu.memset %g, %one : memref<2xi32>, i32
    %t0 = gpu.wait async
    %t1 = gpu.launch async [%t0] blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
        threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      %x = memref.load %g[%c1] : memref<2xi32>
      memref.store %x, %g[%c0] : memref<2xi32>
      gpu.terminator
    }
  )" + rest);
}

/// Thread k stores to one of %own[0] to %own[7], which the order of the atomics decides.
const std::string kStoreAtTicket = R"(
  %ticket = memref.atomic_rmw addi %one, %out[%c8] : (i32, memref<16xi32>) -> i32
  %at = arith.index_cast %ticket : i32 to index
  memref.store %n, %own[%at] : memref<9xi32SPACE>
)";

const std::string kBytes = "%bytes = memref.alloc() : memref<16xi8>\n";
const std::string kMinus = "%minus = arith.constant -1 : index\n";

const Twins kLives[] = {
    {"UseAfterFreeInAKernel", kernel(kAlloc + "$" + kStore), "memref.dealloc %m : memref<i32>\n",
     "", "after it was freed by 'memref.dealloc'"},
    {"UseAfterOneThreadFrees",
     kernel(kAlloc + "%is = arith.cmpi eq, %t, $ : index scf.if %is {" + kFree + "}" + kStore),
     "%c3", "%c8", "thread .3, 0, 0.* freed"},
    {"DoubleFreeInAKernel", kernel(kAlloc + "scf.for %i = %c0 to $ step %c1 {" + kFree + "}"),
     "%c2", "%c1", "freed"},
    {"DoubleFreeOnTheHost", host(kAlloc + "scf.for %i = %c0 to $ step %c1 {" + kFree + "}"), "%c2",
     "%c1", "freed"},
    {"KernelFreesAnAlloca", kernel("%m = memref.$() : memref<i32>" + kFree), "alloca", "alloc",
     "frees memory from 'memref.alloca'"},
    {"KernelFreesItsArgument",
     replaced(kernel("%m = memref.alloc() : memref<16xf32> memref.dealloc $ : memref<16xf32>"),
              "memref.get_global @real", "memref.alloc()"),
     "%real", "%m", "frees memory from"},
    {"AllocaLeavesItsScopeInAKernel",
     kernel("%m = memref.alloca_scope -> memref<i32> { %a = memref.$() : memref<i32> "
            "memref.alloca_scope.return %a : memref<i32> }" +
            kStore),
     "alloca", "alloc", "freed by 'memref.alloca_scope'"},
    {"AllocaLeavesItsFunctionInAKernel",
     replaced(kernel("%m = func.call @make() : () -> memref<i32>" + kStore), "gpu.func @k",
              "func.func @make() -> memref<i32> { %a = memref.$() : memref<i32> "
              "return %a : memref<i32> } gpu.func @k"),
     "alloca", "alloc", "freed by 'func.call'"},
    {"AllocaLeavesItsIterationInAKernel", kernel(kCarried), "alloca", "alloc",
     "freed by 'scf.for'"},
    {"AllocaLeavesItsIterationOnTheHost", host(kCarried), "alloca", "alloc", "freed by 'scf.for'"},
    {"NewLifeIsUninitialised", kernel(kAlloc + kStore + R"(
       %last = scf.for %i = %c0 to %c2 step %c1 iter_args(%old = %m) -> memref<i32> {
         %new = memref.alloc() : memref<i32>
         %second = arith.cmpi eq, %i, %c1 : index
         %from = arith.select %second, $, %m : memref<i32>
         %x = memref.load %from[] : memref<i32>
         memref.store %x, %new[] : memref<i32>
         scf.yield %new : memref<i32>
       })"),
     "%new", "%old", "uninitialised"},
    {"NewLifeOfWorkgroupMemoryIsUninitialised",
     kernel(R"(
       scf.for %i = %c0 to %c2 step %c1 {
         %m = memref.alloc() : memref<8xi32, 3>
         %fills = arith.cmpi ult, %i, $ : index
         scf.if %fills { memref.store %n, %m[%t] : memref<8xi32, 3> }
         gpu.barrier
         %v = memref.load %m[%c0] : memref<8xi32, 3>)" +
            kStoreV + "}"),
     "%c1", "%c2", "uninitialised"},
    {"FreedSubview", host(R"(%m = memref.alloc() : memref<4xi32>
       %s = memref.subview %m[0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1]>>
       %base, %offset, %size, %stride = memref.extract_strided_metadata %s
           : memref<2xi32, strided<[1]>> -> memref<i32>, index, index, index
       memref.dealloc $)"),
     "%s : memref<2xi32, strided<[1]>>", "%base : memref<i32>", "frees a view"},
    {"UninitialisedWorkgroupMemoryAfterAnOpenStore",
     kernel(replaced("%own = memref.alloc() : memref<9xi32SPACE>" + kStoreAtTicket +
                         "gpu.barrier %v = memref.load %own[$] : memref<9xi32SPACE>" + kStoreV,
                     "SPACE", ", 3")),
     "%c8", "%c4", "uninitialised"},
    {"UninitialisedPrivateMemoryAfterAnOpenStore",
     kernel(replaced("%own = memref.alloc() : memref<9xi32>" + kStoreAtTicket +
                         "%v = memref.load %own[$] : memref<9xi32>" + kStoreV,
                     "SPACE", "")),
     "%c8", "%at", "uninitialised"},
};

const Twins kViews[] = {
    {"SubviewPastItsSource", kernel(R"(
       %s = memref.subview %out[0] [4] [1] : memref<16xi32> to memref<4xi32, strided<[1]>>
       %m = memref.subview %s[$] [2] [2] : memref<4xi32, strided<[1]>> to memref<2xi32, strided<[2], offset: ?>>)"),
     "%c2", "%c1", "out of its source's bounds: indices 2 to 4 in dimension 0, whose size is 4"},
    {"SubviewBeforeItsSource", kernel(kMinus + R"(
       %m = memref.subview %out[$] [3] [%minus] : memref<16xi32> to memref<3xi32, strided<[?], offset: ?>>)"),
     "%c1", "%c2", "indices 1 to -1"},
    {"SubviewOfNegativeSize", kernel(kMinus + R"(
       %m = memref.subview %out[%c8] [$] [1] : memref<16xi32> to memref<?xi32, strided<[1], offset: ?>>)"),
     "%minus", "%c0", "negative size -1"},
    {"ReinterpretedToNegativeSize", kernel(kMinus + R"(
       %m = memref.reinterpret_cast %out to offset: [0], sizes: [$], strides: [1] : memref<16xi32> to memref<?xi32>)"),
     "%minus", "%c2", "negative size -1"},
    {"ExpandedToNegativeSizes", host(kMinus + R"(%a = memref.alloc(%c1) : memref<?xi32>
       %m = memref.expand_shape %a [[0, 1]] output_shape [$, $] : memref<?xi32> into memref<?x?xi32>)"),
     "%minus", "%c1", "negative size -1"},
    {"ExpandedToAnotherSize", host(R"(%a = memref.alloc(%c4) : memref<?xi32>
       %m = memref.expand_shape %a [[0, 1]] output_shape [$, 2] : memref<?xi32> into memref<?x2xi32>)"),
     "%c3", "%c2", "needs a size of 6"},
    {"ReshapedToAnotherSize", host(R"(%a = memref.alloc() : memref<4xi32>
       %shape = memref.alloc() : memref<1xindex> memref.store $, %shape[%c0] : memref<1xindex>
       %m = memref.reshape %a(%shape) : (memref<4xi32>, memref<1xindex>) -> memref<?xi32>)"),
     "%c3", "%c4", "needs a size of 3"},
    {"ByteViewPastItsSource",
     kernel(kBytes + "%m = memref.view %bytes[$][] : memref<16xi8> to memref<3xi32>"), "%c8", "%c4",
     "indices 8 to 19"},
    {"DimensionThatIsNotThere", kernel("%d = memref.dim %out, $ : memref<16xi32>"), "%t", "%c0",
     "does not have"},
    {"AssumedAlignment",
     kernel(kBytes + R"(
       %w = memref.view %bytes[$][] : memref<16xi8> to memref<i32>
       %m = memref.assume_alignment %w, 8 : memref<i32>)" +
            kStore),
     "%c4", "%c8", "assumes an alignment of 8"},
    {"MisalignedLoad", kernel("%v = memref.load %out[$] {alignment = 8} : memref<16xi32>"), "%c1",
     "%c2", "not aligned to 8"},
    {"MisalignedVectorLoad",
     kernel("%v = vector.load %out[$] {alignment = 16} : memref<16xi32>, vector<4xi32>"), "%c2",
     "%c4", "not aligned to 16"},
    {"DistinctObjectsThatOverlap",
     kernel(R"(
       %a = memref.subview %out[%c0] [4] [1] : memref<16xi32> to memref<4xi32, strided<[1], offset: ?>>
       %z = memref.subview %out[$] [4] [1] : memref<16xi32> to memref<4xi32, strided<[1], offset: ?>>
       %p, %q = memref.distinct_objects %a, %z : memref<4xi32, strided<[1], offset: ?>>, memref<4xi32, strided<[1], offset: ?>>
       memref.store %n, %p[%c0] : memref<4xi32, strided<[1], offset: ?>>
       %v = memref.load %q[%c0] : memref<4xi32, strided<[1], offset: ?>>)",
            1, 1),
     "%c3", "%c4", "share element 3"},
    {"OnlyACopyOntoItselfIsNoRace", kernel(R"(
       %a = memref.subview %out[%c0] [4] [1] : memref<16xi32> to memref<4xi32, strided<[1], offset: ?>>
       %z = memref.subview %out[$] [4] [1] : memref<16xi32> to memref<4xi32, strided<[1], offset: ?>>
       memref.store %n, %out[%t] : memref<16xi32>
       memref.copy %a, %z : memref<4xi32, strided<[1], offset: ?>> to memref<4xi32, strided<[1], offset: ?>>)"),
     "%c8", "%c0", "data race"},
    {"OuterBasisThatIsNotPositive",
     kernel("%i:2 = affine.delinearize_index %t into ($, 4) : index, index"), "%c0", "%c2",
     "not positive"},
    {"BasisThatOverflows",
     kernel("%i:2 = affine.delinearize_index %t into ($, 65536) : index, index"), "32768", "32767",
     "overflows"},
    {"LinearIndexThatOverflows",
     kernel(R"(
       %i = affine.linearize_index [$, %t] by (1073741824) : index
       %v = arith.index_cast %i : index to i32)" +
            kStoreV),
     "%c2", "%c1", "poison"},
    {"OnlyTheOutermostDisjointIndexMayBeNegative", kernel(kMinus + R"(
       %i = affine.linearize_index disjoint [$] by (4, 4) : index
       %v = arith.index_cast %i : index to i32)" + kStoreV),
     "%c1, %minus", "%minus, %c1", "poison"},
};

const Twins kOrders[] = {
    {"NothingWaits", afterLaunch("gpu.wait [$]"), "%t0", "%t1",
     "'gpu.launch' is async, and nothing"},
    {"HostReadsWhatIsBeingWritten",
     afterLaunch("%v = memref.load %g[$] : memref<2xi32> gpu.wait [%t1]"), "%c0", "%c1",
     "data race on element 0 .* writes asynchronously"},
    {"HostWritesWhatIsBeingRead",
     afterLaunch("gpu.wait [$] memref.store %two, %g[%c1] : memref<2xi32> gpu.wait [%t1]"), "%t0",
     "%t1", "data race on element 1 .* reads asynchronously"},
    {"CopyLacksADependency", afterLaunch(R"(
       %t2 = gpu.memcpy async [$] %h, %g : memref<2xi32>, memref<2xi32> gpu.wait [%t1, %t2])"),
     "%t0", "%t1", "'gpu.memcpy' has a data race"},
    {"JoinLacksADependency", afterLaunch(R"(
       %t2 = gpu.memset async [%t0] %h, %two : memref<2xi32>, i32
       %t3 = gpu.wait async [%t1, $]
       %t4 = gpu.memcpy async [%t3] %h, %g : memref<2xi32>, memref<2xi32> gpu.wait [%t2, %t4])"),
     "%t0", "%t2", "'gpu.memset' .* writes asynchronously"},
    {"FreedWhileInUse",
     afterLaunch("%t2 = gpu.dealloc async [$] %g : memref<2xi32> gpu.wait [%t1]"), "%t0", "%t1",
     "'gpu.dealloc' has a data race"},
    {"ParallelIterationsWriteOneElement",
     kernel(R"(
       scf.parallel (%i) = (%c0) to (%c2) step (%c1) { memref.store %n, %out[$] : memref<16xi32> })",
            1, 1),
     "%c0", "%i", "writes in another iteration"},
    {"ForallReadsAnotherIterationsElement", host(R"(%m = memref.alloc() : memref<4xi32>
       scf.forall (%i) in (4) {
         memref.store %one, %m[%i] : memref<4xi32> %v = memref.load %m[$] : memref<4xi32> })"),
     "%c0", "%i", "writes in another iteration"},
    {"ParallelIterationsShareScratch", kernel(kAlloc + R"(
       affine.parallel (%i) = (0) to (2) {
         %own = memref.alloca() : memref<i32> memref.store %n, $[] : memref<i32> })"),
     "%m", "%own", "another iteration"},
    {"ParallelIterationsNeedAtomics", kernel(R"(
       scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
         %old = memref.atomic_rmw addi %one, %out[%t] : (i32, memref<16xi32>) -> i32 $ })"),
     "%v = memref.load %out[%t] : memref<16xi32>", "", "reads in another iteration"},
};

constexpr auto kByName = [](const auto &info) { return info.param.name; };
INSTANTIATE_TEST_SUITE_P(Lives, Faults, testing::ValuesIn(kLives), kByName);
INSTANTIATE_TEST_SUITE_P(Views, Faults, testing::ValuesIn(kViews), kByName);
INSTANTIATE_TEST_SUITE_P(Orders, Faults, testing::ValuesIn(kOrders), kByName);

} // namespace
} // namespace vksmith::reference::test
