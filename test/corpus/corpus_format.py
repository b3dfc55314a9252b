"""A lit format for programs with CHECK lines and no RUN lines."""

import re
import subprocess
from pathlib import Path

import lit.formats
import lit.Test

UNSUPPORTED_STATUS = 77
NAMES_A_FEATURE = re.compile(r"needs the feature [a-z0-9-]+|device's [a-z]+[A-Z]\w+")


class CorpusFormat(lit.formats.FileBasedTest):
    def __init__(self, device):
        self.device = device

    def execute(self, test, lit_config):
        path = Path(test.getSourcePath())
        features = test.config.available_features
        if test.config.unsupported:
            return lit.Test.UNSUPPORTED, f"scripts/drivers has not set up {self.device}"
        meets_loop_cap = self.device == "system" and "lavapipe-loop-cap" in features
        if meets_loop_cap and path.stem == "loop-over-65535-iterations":
            return lit.Test.UNSUPPORTED, "lavapipe 22 ends long loops early"

        flags = ["--device=reference"] if self.device == "reference" else []
        if self.device == "lavapipe-26" and "newer-spirv-val" in features:
            flags.append(f"--spirv-val={test.config.drivers / 'spirv-val'}")

        def call(*command, text=None):
            return subprocess.run(
                command, input=text, env=test.config.environment, capture_output=True, text=True
            )

        steps = [call("vksmith", "run", path, *flags)]
        if steps[0].returncode == 0 and "// CHECK" in path.read_text():
            steps.append(call("FileCheck", path, text=steps[0].stdout))
        if self.device != "reference":
            steps.append(call("vksmith", "check", path, *flags))
        return self.judge(steps), "".join(map(describe, steps))

    def judge(self, steps):
        if any("Validation" in step.stderr for step in steps):
            return lit.Test.FAIL
        if all(step.returncode == 0 for step in steps):
            return lit.Test.PASS
        # Only SwiftShader lacks features that the corpus uses.
        if self.device == "swiftshader" and all(map(is_clear_refusal, steps)):
            return lit.Test.UNSUPPORTED
        return lit.Test.FAIL


def is_clear_refusal(step):
    said = step.stdout + step.stderr
    return step.returncode == UNSUPPORTED_STATUS and NAMES_A_FEATURE.search(said)


def describe(step):
    command = " ".join(map(str, step.args))
    return f"$ {command}\n{step.stdout}{step.stderr}status {step.returncode}\n"
