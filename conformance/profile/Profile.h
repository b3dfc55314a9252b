// What a generated program may hold, as plain data. Each entry can be changed by itself, and the
// programs stay well-defined. See docs/generator.md.
#pragma once

#include "conformance/profile/Construct.h"
#include "conformance/profile/Mix.h"
#include "target/ElementType.h"

#include <map>
#include <set>
#include <string>

namespace vksmith {

using NameSet = std::set<std::string, std::less<>>;

/// An entry of --avoid that starts so names a pass which --transform=random is not to draw. A case
/// lists those passes in this attribute of its module.
inline constexpr std::string_view kAvoidedPassPrefix = "pass ";
inline constexpr std::string_view kAvoidedPassesAttribute = "vksmith.avoided_passes";

/// Ops, by their full names, and the element types that each may have.
struct OpTypes {
  ElementTypeSet of(std::string_view op) const {
    auto found = listed.find(op);
    return found == listed.end() ? others : found->second;
  }
  bool has(std::string_view op, ElementType type) const { return of(op).has(type); }

  std::map<std::string, ElementTypeSet, std::less<>> listed;
  /// For each op that is not listed.
  ElementTypeSet others;

  bool operator==(const OpTypes &) const = default;
};

/// What a compiler is known to reject, although the profile has it. A few cases still try it, since
/// a rejection may be a fault, and a later version may take more.
struct Rejections {
  OpTypes ops;
  /// Only where the target `lacksArithmetic` for the type.
  OpTypes opsWithoutArithmetic;
  ConstructSet constructs;
  /// The share of cases that stay clear of all this.
  int avoidPercent = 100;

  bool operator==(const Rejections &) const = default;
};

struct Profile {
  /// Every kernel may also have i1, i32, index and f32, which Vulkan always has.
  ElementTypeSet types;
  OpTypes ops;
  ConstructSet constructs;
  /// As the vector and gpu dialects name them, such as "minsi".
  NameSet reductionKinds;
  /// As memref.atomic_rmw names them, such as "mins".
  NameSet atomicKinds;
  /// What a module's `vksmith.passes` may ask for.
  std::vector<std::string> optionalPasses;
  /// The latest SPIR-V 1.x of a module's `spirv.target_env`.
  uint32_t maxSpirvMinor = 6;
  /// Those of the device that a module's `spirv.target_env` may name.
  FeatureSet features = FeatureSet::all();
  Rejections rejections;
  Mix mix;

  bool operator==(const Profile &) const = default;
};

/// All that vksmith's own lowering supports.
const Profile &fullProfile();
/// What upstream's pipeline takes in MLIR 22.
const Profile &stock22Profile();
/// Small cases in which MLIR's rewrites fire, for --transform with no device. Only the reference
/// need run them, and they are well-defined with an index of 32 bits and with one of 64.
const Profile &rewritingProfile();

} // namespace vksmith
