# Runs every program of corpus/ on one device: --param device=system, reference, or the name of an
# optional driver.
import sys
from pathlib import Path

here = Path(__file__).resolve().parent
sys.path.append(str(here))
from corpus_format import CorpusFormat

lit_config.load_config(config, str(here.parent / "lit.cfg.py"))
device = lit_config.params.get("device", "system")

config.name = f"corpus-{device}"
config.test_format = CorpusFormat(device)
config.suffixes = [".mlir"]
# These programs are meant to fail, and have tests of their own.
config.excludes = ["driver-faults", "pass-findings", "stock-findings"]
config.test_source_root = str(here.parent.parent / "corpus")
config.test_exec_root += f"/corpus-{device}"
Path(config.test_exec_root).mkdir(exist_ok=True)

if device not in ("system", "reference"):
    config.unsupported = device not in config.available_features
    config.environment["VK_DRIVER_FILES"] = str(config.drivers / f"{device}.json")
    config.environment.pop("VKSMITH_DEVICE", None)
