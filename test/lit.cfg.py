# Run through ctest, or as: lit test/passes --param build=build --param llvm=/usr/lib/llvm-22
import os
import shlex
import subprocess
from pathlib import Path

import lit.formats

source = Path(__file__).resolve().parent.parent
build = Path(lit_config.params.get("build", source / "build")).resolve()
llvm = Path(lit_config.params.get("llvm", "/usr/lib/llvm-22"))

config.name = "vksmith"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs", "corpus"]
config.test_source_root = str(source / "test")
config.test_exec_root = str(build / "lit")
os.makedirs(config.test_exec_root, exist_ok=True)

config.environment["PATH"] = os.pathsep.join(
    [str(build / "bin"), str(llvm / "bin"), str(source / "test/Inputs"), os.environ["PATH"]]
)
for name, value in os.environ.items():
    if name.startswith(("VK_", "VKSMITH_", "MESA_", "XDG_")) or name in ("HOME", "LD_PRELOAD"):
        config.environment[name] = value

config.build = build
config.drivers = build / "drivers"
config.available_features.update(path.stem for path in config.drivers.glob("*.json"))
if (config.drivers / "spirv-val").exists():
    config.available_features.add("newer-spirv-val")
if (build / "sdk/complete").exists():
    config.available_features.add("sdk")
devices = subprocess.run(
    [build / "bin/vksmith", "devices"], env=config.environment, capture_output=True, text=True
).stdout
if "lavapipe" in devices.partition("\n")[0]:
    config.available_features.add("lavapipe")
if "lavapipe-loop-cap" in devices:
    config.available_features.add("lavapipe-loop-cap")

libraries = [
    build / "lib/libvksmith_runtime.so",
    llvm / "lib/libmlir_runner_utils.so",
    llvm / "lib/libmlir_c_runner_utils.so",
]
shared_libs = shlex.quote(",".join(map(str, libraries)))
config.substitutions += [
    ("%{add}", shlex.quote(str(source / "test/Inputs/add.mlir"))),
    ("%mlir_vulkan_runtime", shlex.quote(str(build / "lib/libmlir_vulkan_runtime.so"))),
    ("%mlir_runner_utils", shlex.quote(str(libraries[1]))),
    ("%mlir_c_runner_utils", shlex.quote(str(libraries[2]))),
    ("%{compilers}", shlex.quote(str(build / "compilers"))),
    ("%{corpus}", shlex.quote(str(source / "corpus"))),
    ("%{runner}", f"mlir-runner --entry-point-result=void --shared-libs={shared_libs}"),
]
