// Between a device's Target and the SPIR-V dialect's description of one.
#pragma once

#include "lowering/Dialects.h"
#include "target/Target.h"

namespace vksmith::lowering {

/// A row of target/Features.def in the dialect's terms. Empty where the row has none.
std::optional<spirv::Capability> capabilityOf(Feature feature);
std::optional<spirv::Extension> extensionOf(Feature feature);

/// The program's own, around `kernel`. Null if it has none.
spirv::TargetEnvAttr findTargetEnv(Operation *kernel);

/// `device`, held down to the `spirv.target_env` that the program puts around `kernel`, if any.
Target targetOf(Operation *kernel, Target device);

spirv::TargetEnvAttr toTargetEnv(const Target &target, MLIRContext *context, FeatureSet used = {});

/// A lossless form, so that passes can run one by one.
Attribute encodeTarget(const Target &target, MLIRContext *context);
std::optional<Target> decodeTarget(Attribute attribute);

/// Whether this is a SPIR-V number that is not emulated. False for i1 and index.
bool isNative(Type type, const Target &target);

} // namespace vksmith::lowering
