#include "conformance/drivers/KnownFaults.h"

#include <algorithm>

namespace vksmith::drivers {
namespace {

constexpr KnownFault kKnownFaults[] = {
    {.name = "lavapipe-loop-cap",
     .driver = "lavapipe Mesa 22.",
     .description = "all loops of a shader share 65535 passes, and after that each ends early",
     .reproducer = "stock-faults/loop-over-65535-iterations.mlir",
     .loopBudget = 65535},
    {.name = "lavapipe-lane-ids-repeat",
     .driver = "lavapipe Mesa 22.",
     .description =
         "each row of a workgroup starts a new subgroup, but subgroup ids do not count it",
     .reproducer = "driver-faults/lavapipe-lane-ids-repeat.mlir",
     .needsWholeSubgroupRows = true},
    {.name = "lavapipe-loop-exit-values",
     .driver = "lavapipe Mesa 22.",
     .description =
         "a thread that has left a loop goes on getting the values that the loop computes; "
         "vksmith's own pipeline works around it",
     .reproducer = "driver-faults/lavapipe-loop-exit-values.mlir"},
    {.name = "lavapipe-constant-bitcast",
     .driver = "lavapipe Mesa 22.",
     .description = "the bitcast of an f64 constant to four i16 has a wrong last element",
     .reproducer = "driver-faults/lavapipe-constant-bitcast.mlir"},
    {.name = "lavapipe-widened-compare",
     .driver = "lavapipe Mesa 22.",
     .description = "a negative i32 that is extended to i64 compares wrongly with a constant; "
                    "vksmith's own pipeline works around it",
     .reproducer = "driver-faults/lavapipe-widened-compare.mlir"},
    {.name = "lavapipe-zero-operand",
     .driver = "lavapipe Mesa 22.",
     .description = "float arithmetic with the constant 0 loses Inf, NaN and the sign of zero, "
                    "though the module asks to keep them",
     .reproducer = "driver-faults/lavapipe-zero-operand.mlir",
     .misfoldedOps = "arith.addf arith.subf arith.mulf arith.divf math.fma vector.fma "
                     "vector.reduction vector.multi_reduction vector.outerproduct vector.contract",
     .needs = KnownFault::Needs::AZeroOperand},
    {.name = "lavapipe-selected-zero",
     .driver = "lavapipe Mesa 22.",
     .description = "a choice between the constants 0 and -1, or -0 and 1, gives the other zero",
     .reproducer = "driver-faults/lavapipe-selected-zero.mlir",
     .misfoldedOps = "arith.select arith.minnumf arith.maxnumf arith.minimumf arith.maximumf "
                     "math.clampf scf.if vector.reduction vector.multi_reduction",
     .needs = KnownFault::Needs::AZeroAndAOne},
    {.name = "lavapipe-zero-division",
     .driver = "lavapipe Mesa 26.",
     .description =
         "a division by the constant 0 gives any value, and one of that constant always gives 0",
     .reproducer = "driver-faults/lavapipe-zero-division.mlir",
     .misfoldedOps = "arith.divf",
     .needs = KnownFault::Needs::AZeroOperand},
    {.name = "lavapipe-double-rounding",
     .driver = "lavapipe Mesa 22.",
     .description = "a conversion from f64 to f16 rounds twice, by way of f32",
     .reproducer = "driver-faults/lavapipe-double-rounding.mlir"},
    {.name = "lavapipe-rounding-mode",
     .driver = "lavapipe Mesa 22.",
     .description = "a conversion from f64 to f16 that should round toward zero rounds to nearest",
     .reproducer = "driver-faults/lavapipe-rounding-mode.mlir"},
    {.name = "lavapipe-f16-overflow",
     .driver = "lavapipe Mesa 26.",
     .description = "the largest f64 becomes NaN as an f16, where it should become infinite",
     .reproducer = "driver-faults/lavapipe-f16-overflow.mlir"},
    {.name = "swiftshader-signed-folding",
     .driver = "SwiftShader",
     .description = "signed minimum, maximum and conversion to float read constants as unsigned",
     .reproducer = "driver-faults/swiftshader-signed-folding.mlir",
     .misfoldedOps =
         "arith.minsi arith.maxsi arith.sitofp index.mins index.maxs affine.min affine.max "
         "vector.reduction vector.multi_reduction vector.outerproduct vector.contract"},
    {.name = "swiftshader-other-arm",
     .driver = "SwiftShader",
     .description =
         "a branch whose one arm yields a minimum of constants gives the other arm's constant",
     .reproducer = "driver-faults/swiftshader-other-arm.mlir"},
    {.name = "nvidia-narrow-upper-bits",
     .driver = "NVIDIA 580.",
     .description = "8- and 16-bit results keep stray upper bits, which show after negation, abs "
                    "and bit counts",
     .reproducer = "driver-faults/nvidia-narrow-upper-bits.mlir"},
    {.name = "nvidia-saturating-truncation",
     .driver = "NVIDIA 580.",
     .description =
         "truncating a float that was converted to 64 bits saturates where it should wrap",
     .reproducer = "driver-faults/nvidia-saturating-truncation.mlir"},
    {.name = "nvidia-f16-round-trip",
     .driver = "NVIDIA 580.",
     .description =
         "a conversion to f16 and back is dropped, though the module asks for rounding to nearest",
     .reproducer = "driver-faults/nvidia-f16-round-trip.mlir"},
    {.name = "nvidia-power-loop",
     .driver = "NVIDIA 580.",
     .description =
         "the squaring loop of ipowi and fpowi runs on the wrong exponent in some kernels",
     .reproducer = "driver-faults/nvidia-power-loop.mlir"},
    {.name = "nvidia-masked-product",
     .driver = "NVIDIA 580.",
     .description = "beside an f64 division, an even number masked with 1 and then scaled is not 0",
     .reproducer = "driver-faults/nvidia-masked-product.mlir"},
    {.name = "nvidia-folded-tie",
     .driver = "NVIDIA 580.",
     .description = "a difference of two constants that is a tie rounds to odd, though the module "
                    "asks for nearest even",
     .reproducer = "driver-faults/nvidia-folded-tie.mlir"},
    {.name = "nvidia-absolute-minimum",
     .driver = "NVIDIA 580.",
     .description = "the absolute value of the least i64 is taken not to be negative",
     .reproducer = "driver-faults/nvidia-absolute-minimum.mlir"},
    {.name = "nvidia-misplaced-store",
     .driver = "NVIDIA 580.",
     .description =
         "in one kernel that holds many values at once, a store lands elsewhere in its buffer",
     .reproducer = "driver-faults/nvidia-misplaced-store.mlir"},
};

} // namespace

std::vector<KnownFault> knownFaultsOf(const runtime::DeviceInfo &device) {
  std::vector<KnownFault> faults;
  std::ranges::copy_if(kKnownFaults, std::back_inserter(faults), [&](const KnownFault &fault) {
    return device.driver.find(fault.driver) != std::string::npos;
  });
  return faults;
}

} // namespace vksmith::drivers
