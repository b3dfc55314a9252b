// Between a device's Target and the SPIR-V dialect's description of one.
#pragma once

#include "lowering/Dialects.h"
#include "target/Target.h"

namespace vksmith::lowering {

/// The program's own, around `kernel`. Null if it has none.
spirv::TargetEnvAttr findTargetEnv(Operation *kernel);

/// `device`, held down to the `spirv.target_env` that the program puts around `kernel`, if any.
Target targetOf(Operation *kernel, Target device);

spirv::TargetEnvAttr toTargetEnv(const Target &target, MLIRContext *context);

/// A lossless form, so that passes can run one by one.
Attribute encodeTarget(const Target &target, MLIRContext *context);
std::optional<Target> decodeTarget(Attribute attribute);

/// Whether the device computes in this scalar type itself. False for i1 and index.
bool isNative(Type type, const Target &target);

} // namespace vksmith::lowering
