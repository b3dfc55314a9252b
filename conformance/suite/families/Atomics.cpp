// Atomics. An old value is compared only where no other thread touches the element.
#include "conformance/suite/families/Combiners.h"
#include "conformance/suite/families/Families.h"

namespace vksmith::suite {
namespace {

constexpr const char *kAlone = R"(
  %cells = suite.argument $V : memref<16x$T>
  %x = suite.input $V : $T
  %old = memref.atomic_rmw $M %x, %cells[%i] : ($T, memref<16x$T>) -> $T
  suite.output %old : $T)";

constexpr const char *kContended = R"(
  %cells = suite.argument $V : memref<7x$T>
  %x = suite.input $V : $T
  %at = suite.input [0, 1, 2, 3, 5, 1, 0, 6] : index
  %old = memref.atomic_rmw $M %x, %cells[%at] : ($T, memref<7x$T>) -> $T
  suite.launch 2 1 1 16 1 1)";

constexpr const char *kInWorkgroupMemory = R"(
  %cells = memref.alloc() : memref<8x$T, 3>
  %thread = gpu.thread_id x
  %start = suite.input $V : $T
  %x = suite.input $V : $T
  %at = suite.input [0, 1, 2, 1, 7] : index
  memref.store %start, %cells[%thread] : memref<8x$T, 3>
  gpu.barrier
  %old = memref.atomic_rmw $M %x, %cells[%at] : ($T, memref<8x$T, 3>) -> $T
  gpu.barrier
  %result = memref.load %cells[%thread] : memref<8x$T, 3>
  suite.output %result : $T)";

constexpr const char *kGenericAlone = R"(
  %cells = suite.argument terms : memref<16x$T>
  %x = suite.input terms : $T
  %old = memref.generic_atomic_rmw %cells[%i] : memref<16x$T> {
  ^update(%current: $T):
    %sum = $A %current, %x : $T
    memref.atomic_yield %sum : $T
  }
  suite.output %old : $T)";

constexpr const char *kGenericContended = R"(
  %cells = suite.argument terms : memref<7x$T>
  %at = suite.input [0, 1, 2, 3, 5, 1, 0] : index
  %one = suite.constant [1] : $T
  %old = memref.generic_atomic_rmw %cells[%at] : memref<7x$T> {
  ^update(%current: $T):
    %sum = $A %current, %one : $T
    memref.atomic_yield %sum : $T
  }
  suite.launch 2 1 1 16 1 1)";

} // namespace

void addAtomics(Cases &cases) {
  constexpr const char *kOp = "memref.atomic_rmw", *kGenericOp = "memref.generic_atomic_rmw";
  for (ElementType type : inListingOrder(kIntegerOrFloatTypes)) {
    FeatureSet needs;
    if (widthOf(type) == 64)
      needs = {Feature::Int64, Feature::Int64Atomics};
    auto sketch = [&](const char *op, const char *variant, const std::string &body) {
      return Sketch{.op = op, .types = {type}, .variant = variant, .body = body, .needs = needs};
    };
    addCombined(cases, "atomic", sketch(kOp, "$M.alone", kAlone));
    addCombined(cases, "atomic", sketch(kOp, "$M.contended", kContended));
    addCombined(cases, "atomic", sketch(kOp, "$M.workgroup", kInWorkgroupMemory));
    add(cases, "atomic",
        {sketch(kOp, "assign.alone", fill(kAlone, {{'M', "assign"}, {'V', "any"}})),
         sketch(kGenericOp, "alone", kGenericAlone),
         sketch(kGenericOp, "contended", kGenericContended)});
  }
}

} // namespace vksmith::suite
